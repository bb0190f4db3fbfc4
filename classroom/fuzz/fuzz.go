// Package fuzz finds the bugs of somebody else's compiler, and a tiny program that shows each.
//
// It first tries one sample of each feature, to learn what the compiler lacks. Then
// it makes up programs from the rest, and compares each listing with parlc's. When
// one fails, it shrinks it, and reports it unless it turns out to be a known bug.
package fuzz

import (
	"context"
	"errors"
	"sync"
	"time"

	"parl/classroom/features"
	"parl/classroom/launch"
	"parl/diag"
)

// Fuzzer says how to test a compiler.
type Fuzzer struct {
	Compiler launch.Compiler // as launch.Prepare returns it
	Seed     uint64
	// The search ends after this time, or this many programs. A limit of 0 is no limit.
	Time     time.Duration
	Programs int
	Jobs     int // how many compilers run at once; the results do not depend on it
	Style    diag.Style

	// These hear of what happens, one at a time, unless they are nil.
	Probed   func([]Lack) error
	Found    func(*Bug) error
	Progress func(Tally)
}

// Tally counts what has been done.
type Tally struct {
	Programs  int // that were made up, the samples aside
	Runs      int // of the compiler
	Bugs      int
	Shrinking bool
}

// Programs are made this many at a time, from what was known before any of them ran.
const batchSize = 8

// ErrTooLittle is the error for a compiler that lacks so much that no program can be made for it.
var ErrTooLittle = errors.New("the compiler lacks too much for any more programs to be made up")

// session is one run of a Fuzzer.
type session struct {
	Fuzzer
	ctx     context.Context
	stop    context.CancelCauseFunc
	started time.Time // when the samples were done

	allowed   []features.Feature
	respelled []features.Feature // allowed only in another spelling
	known     knowledge

	lock    sync.Mutex // guards the fields below, which each run of the compiler changes
	tally   Tally
	slowest time.Duration // of the runs that have ended by themselves
}

// Run tests the compiler. The error is that of the context, or of a compiler that could not be started.
func (f Fuzzer) Run(ctx context.Context) (Tally, error) {
	s := &session{Fuzzer: f, known: newKnowledge()}
	s.ctx, s.stop = context.WithCancelCause(ctx)
	defer s.stop(nil)

	s.probe()
	s.started = time.Now()
	for s.ctx.Err() == nil && !s.isOutOfTime() && (s.Programs == 0 || s.tally.Programs < s.Programs) {
		batch := s.nextBatch()
		for i, failure := range s.judgeAll(batch) {
			// Once the time is over, a failure is looked into only if it would be the first bug.
			if failure != nil && (!s.isOutOfTime() || s.tally.Bugs == 0) {
				s.investigate(batch[i], failure)
			}
		}
	}
	return s.tally, context.Cause(s.ctx)
}

func (s *session) stopOn(err error) {
	if err != nil {
		s.stop(err)
	}
}

func (s *session) isOutOfTime() bool { return s.hasHadItsTime(s.started) }

func (s *session) hasHadItsTime(start time.Time) bool {
	return s.Time > 0 && time.Since(start) >= s.Time
}

func (s *session) nextBatch() (batch []trial) {
	for len(batch) < batchSize && (s.Programs == 0 || s.tally.Programs < s.Programs) {
		next, made := s.makeTrial(s.tally.Programs)
		if !made {
			s.stop(ErrTooLittle)
			break
		}
		batch = append(batch, next)
		s.count(func(t *Tally) { t.Programs++ })
	}
	return batch
}

func (s *session) judgeAll(trials []trial) []*failure {
	failures, free := make([]*failure, len(trials)), make(chan struct{}, max(1, s.Jobs))
	var running sync.WaitGroup
	for i, t := range trials {
		free <- struct{}{}
		running.Go(func() {
			failures[i] = s.judge(t, shortLimit)
			<-free
		})
	}
	running.Wait()
	return failures
}

func (s *session) count(change func(*Tally)) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if change(&s.tally); s.Progress != nil {
		s.Progress(s.tally)
	}
}
