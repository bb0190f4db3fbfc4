//go:build js && wasm

// Command wasm is the bridge as a WebAssembly program. It gives the worker that starts
// it one function, parlCall(method, request, reply), and then waits for ever.
package main

import (
	"syscall/js"

	"parl/playground/bridge"
)

func main() {
	b := bridge.New(browserCompiler())
	js.Global().Set("parlCall", js.FuncOf(func(_ js.Value, args []js.Value) any {
		method, request, reply := args[0].String(), args[1].String(), args[2]
		// A call may wait for machine code, which runs only once this function has returned.
		go func() { reply.Invoke(answer(b.Call(method, []byte(request)))) }()
		return nil
	}))
	select {}
}

func answer(reply bridge.Reply, err error) map[string]any {
	if err != nil {
		return map[string]any{"refusal": err.Error()}
	}
	return map[string]any{"json": string(reply.JSON), "bytes": toJS(reply.Bytes)}
}

func toJS(bytes []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(bytes))
	js.CopyBytesToJS(array, bytes)
	return array
}
