package run

import (
	"context"
	"fmt"

	"parl/parir"
	"parl/vm"
	"parl/vm/native"
)

// Engines names the choices of engine. The first is the default.
var Engines = []string{"auto", "interp", "native"}

// startEngine returns an engine that stands at the start of a program.
func (s *session) startEngine(ctx context.Context, program *parir.Program) (vm.Engine, error) {
	options := s.Machine
	options.Output = s.console
	switch {
	case s.Engine == "native" && s.stepFlag() != "":
		return nil, fmt.Errorf("the native engine does not count steps, so it cannot take %s", s.stepFlag())
	case s.Engine == "native":
		return startNative(ctx, program, options)
	case s.Trace != nil:
		return s.Trace(vm.New(program, options), s.console), nil
	case s.Engine == "interp", s.stepFlag() != "":
		return vm.New(program, options), nil
	}
	return native.Auto(program, options), nil
}

// startNative waits for the compiler, which takes seconds on a huge program and
// cannot be interrupted. If the run is cancelled first, it returns the
// interpreter, so that the run still ends in the usual way.
func startNative(ctx context.Context, program *parir.Program, options vm.Options) (vm.Engine, error) {
	var engine *native.Engine
	done := make(chan error, 1)
	go func() {
		var err error
		engine, err = native.New(program, options)
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return nil, fmt.Errorf("the native engine cannot take this program: %w", err)
		}
		return engine, nil
	case <-ctx.Done():
		go func() {
			if <-done == nil {
				engine.Close()
			}
		}()
		return vm.New(program, options), nil
	}
}

// engineName returns the name that --stats reports.
func engineName(engine vm.Engine) string {
	if changing, ok := engine.(*native.Engine); ok {
		return changing.Name()
	}
	return "interp"
}
