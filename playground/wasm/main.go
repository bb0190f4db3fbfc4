//go:build js && wasm

// Command wasm is the bridge as a WebAssembly program. It gives the worker that
// starts it one function, parlCall(method, request), and then waits for ever.
package main

import (
	"syscall/js"

	"parl/playground/bridge"
)

func main() {
	b := bridge.New()
	js.Global().Set("parlCall", js.FuncOf(func(_ js.Value, args []js.Value) any {
		reply, err := b.Call(args[0].String(), []byte(args[1].String()))
		if err != nil {
			return map[string]any{"refusal": err.Error()}
		}
		bytes := js.Global().Get("Uint8Array").New(len(reply.Bytes))
		js.CopyBytesToJS(bytes, reply.Bytes)
		return map[string]any{"json": string(reply.JSON), "bytes": bytes}
	}))
	select {}
}
