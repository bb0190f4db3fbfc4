//go:build js && wasm

package main

import (
	"errors"
	"syscall/js"

	"parl/vm/native/driver"
)

// browserCompiler has the browser make machine code, through src/go/machineCode.ts. It is nil if the browser cannot.
func browserCompiler() driver.Compiler {
	compile := js.Global().Get("parlCompile")
	if compile.IsUndefined() {
		return nil
	}
	return func(binary []byte) (driver.Instance, error) {
		i := &instance{done: make(chan error, 1)}
		i.onDone = js.FuncOf(func(_ js.Value, failure []js.Value) any {
			if len(failure) > 0 {
				i.done <- errors.New(failure[0].String())
			} else {
				i.done <- nil
			}
			return nil
		})
		i.code = compile.Invoke(toJS(binary), i.onDone)
		if err := <-i.done; err != nil {
			i.Close()
			return nil, err
		}
		return i, nil
	}
}

// instance is a driver.Instance whose memory lies outside Go's.
type instance struct {
	code   js.Value
	onDone js.Func // called once the code is compiled, and then at each pause
	done   chan error
}

func (i *instance) Resume() error {
	i.code.Call("resume")
	return <-i.done
}

func (i *instance) Read(offset, size int) []byte {
	bytes := make([]byte, size)
	if size > 0 {
		js.CopyBytesToGo(bytes, i.code.Call("view", offset, size))
	}
	return bytes
}

func (i *instance) Write(offset int, bytes []byte) {
	js.CopyBytesToJS(i.code.Call("view", offset, len(bytes)), bytes)
}

func (i *instance) Close() { i.onDone.Release() }
