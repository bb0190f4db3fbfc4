package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"parl/parir"
	"parl/vm"
	"parl/vm/native"
	"parl/vm/native/driver"
)

// Engines names the choices of engine. The first is the default.
var Engines = []string{"auto", "interp", "native"}

// startEngine returns an engine that stands at the start of a program.
func (s *session) startEngine(ctx context.Context, program *parir.Program) (vm.Engine, error) {
	options := s.Machine
	options.Output = s.console
	if s.view == headless && !s.records() {
		options.Unwatched = cmp.Or(s.Frames, math.MaxInt64) - 1
	}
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
	var engine *driver.Engine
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

// reportEngine says, for --stats, which engine ended the run and why it was not machine code.
func (s *session) reportEngine(engine vm.Engine, elapsed time.Duration) {
	name, reason := "interp", error(nil)
	if changing, ok := engine.(*driver.Engine); ok {
		name, reason = changing.Name(), changing.Reason()
	} else if s.Engine != "interp" && s.stepFlag() != "" {
		reason = fmt.Errorf("machine code does not count steps, which %s needs", s.stepFlag())
	}
	s.console.sayf("engine %s, time %.3f s", name, elapsed.Seconds())
	if reason != nil {
		s.console.sayf("not machine code: %v", reason)
	}
}

// faultBefore returns the fault that the program had reached before the time ran out, if there is one.
func faultBefore(stopped error, engine vm.Engine) error {
	if changing, ok := engine.(*driver.Engine); ok && errors.Is(stopped, errTimeout) && changing.ComingFault() != nil {
		return changing.ComingFault()
	}
	return stopped
}
