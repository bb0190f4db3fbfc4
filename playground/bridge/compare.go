package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"parl/classroom/diff"
	"parl/diag"
	"parl/parir"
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
	work.Seed = cmp.Or(work.Seed, strconv.Itoa(1))
	ours, machine, err := work.prepare()
	if _, rejected := errors.AsType[diag.List](err); rejected {
		return Comparison{Outcome: "unsure", Summary: "This appears once the program's errors are fixed."}, nil
	} else if err != nil {
		return Comparison{}, err
	}
	theirs, err := parir.PArIR.Load(diag.NewSource("listing", work.Listing))
	if err != nil {
		return Comparison{"bad", "The listing does not load", err.Error()}, nil
	}
	options := diff.Options{Width: machine.Width, Height: machine.Height, Seed: machine.Seed, Frames: 1000}
	limit := timeLimit{context.Background(), b.now, b.now().Add(longestComparison)}
	result := diff.Compare(limit, ours, theirs, options)
	report := result.Render(diag.Plain, [2]string{"parlc", "yours"})
	switch {
	case result.Verdict == diff.Different:
		return Comparison{"bad", result.Subject, report}, nil
	case result.Agreed():
		return Comparison{Outcome: "good", Summary: "no difference"}, nil
	}
	return Comparison{Outcome: "unsure", Summary: fmt.Sprintf("no difference in %v", longestComparison)}, nil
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
