// Package native runs PArIR as machine code. Package translate turns a listing into
// WebAssembly, package driver is the host of that module, and here wazero compiles it.
package native

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"golang.org/x/sys/cpu"

	"parl/parir"
	"parl/vm"
	"parl/vm/native/driver"
	"parl/vm/native/translate"
	"parl/vm/native/wasm"
)

// New is driver.New with wazero.
func New(program *parir.Program, options vm.Options) (*driver.Engine, error) {
	return driver.New(Compile, program, options)
}

// Auto is driver.Auto with wazero.
func Auto(program *parir.Program, options vm.Options) *driver.Engine {
	return driver.Auto(Compile, program, options)
}

// instance runs a module on a goroutine of its own, which pauses by blocking until Resume wakes it.
type instance struct {
	runtime wazero.Runtime
	module  api.Module
	started bool
	resume  chan struct{}
	paused  chan error
}

// errClosed unwinds the code of an instance that will not be resumed.
var errClosed = errors.New("closed")

// Compile is a driver.Compiler.
func Compile(binary []byte) (_ driver.Instance, err error) {
	if !processorSupported() {
		return nil, fmt.Errorf("there is no compiler for this processor (%s/%s)", runtime.GOOS, runtime.GOARCH)
	}
	// wazero panics where a system forbids executable memory.
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	ctx, config := context.Background(), wazero.NewRuntimeConfigCompiler().WithDebugInfoEnabled(false)
	in := &instance{resume: make(chan struct{}), paused: make(chan error)}
	in.runtime = wazero.NewRuntimeWithConfig(ctx, config)
	_, err = in.runtime.NewHostModuleBuilder(wasm.HostModule).
		NewFunctionBuilder().WithGoFunction(api.GoFunc(in.pause), nil, nil).Export(translate.PauseImport).
		Instantiate(ctx)
	if err == nil {
		in.module, err = in.runtime.Instantiate(ctx, binary)
	}
	if err != nil {
		return nil, errors.Join(err, in.runtime.Close(ctx))
	}
	return in, nil
}

// processorSupported asks first, because wazero's compiler would only panic.
func processorSupported() bool {
	return slices.Contains([]string{"linux", "darwin", "windows", "freebsd", "netbsd"}, runtime.GOOS) &&
		(runtime.GOARCH == "arm64" || runtime.GOARCH == "amd64" && cpu.X86.HasSSE41)
}

func (in *instance) Resume() error {
	if in.started {
		in.resume <- struct{}{}
	} else {
		in.started = true
		go in.execute()
	}
	return <-in.paused
}

func (in *instance) execute() {
	defer close(in.paused)
	_, err := in.module.ExportedFunction(wasm.MainExport).Call(context.Background())
	in.paused <- err
}

func (in *instance) pause(context.Context, []uint64) {
	in.paused <- nil
	if _, open := <-in.resume; !open {
		panic(errClosed)
	}
}

func (in *instance) Read(offset, size int) []byte {
	bytes, _ := in.module.Memory().Read(uint32(offset), uint32(size))
	return bytes
}

func (in *instance) Write(offset int, bytes []byte) { copy(in.Read(offset, len(bytes)), bytes) }

func (in *instance) Close() {
	if in.runtime == nil {
		return
	}
	close(in.resume)
	if in.started {
		for range in.paused { // until the code has unwound
		}
	}
	_ = in.runtime.Close(context.Background()) // nothing is left to lose
	in.runtime = nil
}
