package native

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"golang.org/x/sys/cpu"

	"parl/parir"
	"parl/vm"
	"parl/vm/flow"
	"parl/vm/native/wasm"
)

// runner is compiled code that is being run. The code has a goroutine of its
// own, and pauses by blocking in a host function until Run wakes it.
type runner struct {
	*translation
	options vm.Options
	runtime wazero.Runtime
	module  api.Module
	screen  vm.Screen // its pixels are the module's memory
	dice    vm.Random

	started bool
	resume  chan struct{}
	paused  chan vm.Result
	result  vm.Result
	gaveUp  bool // only the interpreter can go on

	address, depth int // as of the last host call
	work           int // done by host functions since the last pause
}

// errClosed unwinds the code of a runner that will not be resumed.
var errClosed = errors.New("closed")

func newRunner(program *parir.Program, options vm.Options, supposesInts bool) (r *runner, err error) {
	if !processorSupported() {
		return nil, fmt.Errorf("there is no native compiler for this processor (%s/%s)", runtime.GOOS, runtime.GOARCH)
	}
	analysis := flow.Analyse(program)
	if problem := analysis.Problem; problem != nil {
		return nil, fmt.Errorf("%s: %s", problem.Source.Locate(problem.Span.Start), problem.Message)
	}
	t, err := translate(analysis, options, supposesInts)
	if err != nil {
		return nil, err
	}
	r = &runner{
		translation: t, options: options, dice: vm.NewRandom(options.Seed), address: program.Entry,
		resume: make(chan struct{}), paused: make(chan vm.Result),
	}
	if err := r.instantiate(); err != nil {
		return nil, fmt.Errorf("compiling to machine code failed: %w", err)
	}
	return r, nil
}

// processorSupported asks first, because wazero's compiler would only panic.
func processorSupported() bool {
	return slices.Contains([]string{"linux", "darwin", "windows", "freebsd", "netbsd"}, runtime.GOOS) &&
		(runtime.GOARCH == "arm64" || runtime.GOARCH == "amd64" && cpu.X86.HasSSE41)
}

func (r *runner) instantiate() (err error) {
	// wazero panics where a system forbids executable memory.
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	ctx := context.Background()
	r.runtime = wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigCompiler().WithDebugInfoEnabled(false))
	host := r.runtime.NewHostModuleBuilder(wasm.HostModule)
	for index, function := range hostFunctions {
		signature := hostFunction(index).signature()
		host.NewFunctionBuilder().WithGoFunction(api.GoFunc(func(_ context.Context, stack []uint64) {
			r.address, r.depth = int(uint32(stack[0])), int(uint32(stack[1]))/siteSize
			stack[0] = function.call(r, stack[2:])
		}), valueTypes(signature.Params), valueTypes(signature.Results)).Export(function.name)
	}
	if _, err = host.Instantiate(ctx); err == nil {
		r.module, err = r.runtime.Instantiate(ctx, r.binary)
	}
	if err != nil {
		return errors.Join(err, r.runtime.Close(ctx))
	}
	r.binary = nil
	r.findPixels()
	return nil
}

func valueTypes(types []wasm.Type) (converted []api.ValueType) {
	for _, t := range types {
		converted = append(converted, api.ValueType(t))
	}
	return converted
}

// view shows part of the module's memory as a slice, until that memory next grows.
// Both supported processors are little-endian, as WebAssembly is.
func view[T uint32 | uint64 | float64](r *runner, offset, count int) []T {
	bytes, _ := r.module.Memory().Read(uint32(offset), uint32(count)*uint32(unsafe.Sizeof(T(0))))
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(bytes))), count)
}

func (r *runner) findPixels() {
	width, height := r.options.Width, r.options.Height
	r.screen = vm.Screen{Width: width, Height: height, Pixels: view[uint32](r, pixelsOffset, width*height)}
}

// Run implements vm.Engine. Native code does not count steps: it returns after a few milliseconds.
func (r *runner) Run(int64) vm.Result {
	if r.result.Ended() {
		return r.result
	}
	if r.started {
		r.resume <- struct{}{}
	} else {
		r.started = true
		go r.execute()
	}
	r.result = <-r.paused
	return r.result
}

func (r *runner) execute() {
	defer close(r.paused)
	// The code ends in a host function. If the call returns instead, wazero's stack has run out.
	if _, err := r.module.ExportedFunction(wasm.MainExport).Call(context.Background(), 0); !errors.Is(err, errClosed) {
		r.gaveUp = true
	}
}

// pause hands a result to Run, and waits for the next one.
func (r *runner) pause(result vm.Result) {
	r.work = 0
	r.paused <- result
	if _, open := <-r.resume; !open {
		panic(errClosed)
	}
}

// Screen implements vm.Engine.
func (r *runner) Screen() *vm.Screen { return &r.screen }

// Location implements vm.Engine.
func (r *runner) Location() vm.Location {
	calls := make([]vm.Call, r.depth)
	for i, site := range view[uint32](r, sitesOffset, r.depth) {
		calls[i] = vm.Call{Site: int(site), Entry: int(r.analysis.Facts[site].Target)}
	}
	return vm.Location{Address: r.address, Calls: calls}
}

// Close implements vm.Engine.
func (r *runner) Close() {
	if r.runtime == nil {
		return
	}
	close(r.resume)
	if r.started {
		<-r.paused
	}
	_ = r.runtime.Close(context.Background()) // nothing is left to lose
	r.runtime = nil
}
