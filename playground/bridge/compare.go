package bridge

import (
	"cmp"
	"context"
	"errors"
	"time"

	"parl/classroom/diff"
	"parl/diag"
	"parl/parir"
	"parl/vm"
)

// The page compares again after every edit, so it gives up far sooner than parlvm diff.
const longestComparison = 5 * time.Second

// Comparison is what parlvm diff says of a work's text and its listing.
type Comparison struct {
	Outcome string `json:"outcome"` // good, bad or unsure
	Summary string `json:"summary"`
	Report  string `json:"report"`
}

func (b *Bridge) compare(work Work) (Comparison, error) {
	work.Seed, work.Optimise = cmp.Or(work.Seed, "1"), false // as parlvm diff has them
	ours, machine, err := work.prepare()
	if _, rejected := errors.AsType[diag.List](err); rejected {
		return Comparison{Outcome: "unsure", Summary: "the program has errors"}, nil
	} else if err != nil {
		return Comparison{}, err
	}
	theirs, err := parir.PArIR.Load(diag.NewSource("listing", work.Listing))
	if err != nil {
		return Comparison{"bad", "the listing does not load", err.Error()}, nil
	}
	in, err := work.input()
	if err != nil {
		return Comparison{}, err
	}
	options := diff.DefaultLimits()
	options.Seed, options.Explain, options.Dialect = machine.Seed, true, in.options.Dialect
	if machine.Width != vm.DefaultSize || machine.Height != vm.DefaultSize { // else diff tries a second size too
		options.Width, options.Height = machine.Width, machine.Height
	}
	limit := timeLimit{context.Background(), b.now, b.now().Add(longestComparison)}
	result := diff.Compare(limit, ours, theirs, options)
	switch {
	case result.Verdict == diff.Different:
		return Comparison{"bad", result.Summary(), result.Render(diag.Plain, [2]string{"parlc", "yours"})}, nil
	case result.Agreed():
		return Comparison{Outcome: "good", Summary: result.Summary()}, nil
	}
	return Comparison{Outcome: "unsure", Summary: result.Summary()}, nil
}

// timeLimit is a context that needs no timer. Under WebAssembly, none fires while a goroutine is busy.
type timeLimit struct {
	context.Context
	now func() time.Time
	end time.Time
}

func (l timeLimit) Err() error {
	if l.now().After(l.end) {
		return context.DeadlineExceeded
	}
	return nil
}
