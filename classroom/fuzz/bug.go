package fuzz

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"parl/classroom/diff"
	"parl/classroom/features"
	"parl/classroom/shrink"
	"parl/diag"
	"parl/vm/flow"
)

// Bug is one bug of the compiler.
type Bug struct {
	Name    string // for its files, such as bug1
	Title   string
	Program string
	Twin    string // the valid form of a program that has a mistake
	Listing string // what the compiler made of the program, if anything
	// Explanation is what diff and check say of the listing, or what the compiler said.
	Explanation string
}

// Shrinking one program may take this many runs of the compiler.
const mostTries = 200

// investigate shrinks a program that has failed, and reports it if its bug is a new one.
func (s *session) investigate(t trial, first *failure) {
	if s.known.has(first.symptom) {
		return
	}
	small, isKnown := s.shrink(t, first)
	defer func() { s.known.sightings[first.symptom]++ }()
	if isKnown {
		return
	}
	// This run has the compiler to itself, and all the time that it may take, so that no accident is reported.
	name := fmt.Sprint("bug", s.tally.Bugs+1)
	last := s.judgeAs(name, small, fullLimit)
	if !first.isLike(last) {
		return
	}
	if last.way == refuses && usesAny(small.program, optional) {
		// The course's grammar does not have that feature, so a compiler may take it in some forms only.
		s.allowed = without(s.allowed, optional)
		return
	}
	if isNew := s.known.learn(small.program, last); !isNew {
		return
	}
	s.count(func(t *Tally) { t.Bugs++ })
	if s.Found != nil {
		s.stopOn(s.Found(s.describe(name, small, last)))
	}
}

// shrink stops as soon as the program has the symptom of a known bug.
func (s *session) shrink(t trial, first *failure) (small trial, isKnown bool) {
	s.count(func(t *Tally) { t.Shrinking = true })
	defer s.count(func(t *Tally) { t.Shrinking = false })
	symptoms, started := map[string]string{}, time.Now()
	small = t
	small.program = shrink.Shrinker{
		Jobs: s.Jobs, Tries: mostTries,
		Fits: func(program string) bool { return s.fits(trial{program, t.mistake}) },
		Fails: func(program string) bool {
			f := s.judge(trial{program, t.mistake}, shortLimit)
			if !first.isLike(f) {
				return false
			}
			s.lock.Lock()
			defer s.lock.Unlock()
			symptoms[program] = f.symptom
			return true
		},
		Stop: func(best string) bool {
			isKnown = s.known.has(symptoms[best])
			return isKnown || s.ctx.Err() != nil || s.hasHadItsTime(started)
		},
	}.Shrink(t.program)
	return small, isKnown
}

func (s *session) describe(name string, t trial, f *failure) *Bug {
	bug := &Bug{Name: name, Title: f.title}
	bug.Program, bug.Twin = s.texts(t)
	if f.result.Listing != nil {
		bug.Listing = f.result.Listing.Text
	}
	switch {
	case f.way == accepts:
		bug.Explanation = "parlc says:\n" + firstError(name, bug.Program).Render(s.Style)
	case f.loadError != nil:
		bug.Explanation = f.loadError.Render(s.Style)
	case f.difference != nil:
		bug.Explanation = f.difference.Render(s.Style, [2]string{"expected", "got"})
		// Where the cause is a wrong offset, diff has that from check already.
		if findings := flow.Check(f.listing).Bugs; len(findings) > 0 && f.cause != diff.WrongOffset {
			bug.Explanation += findings[0].Render(s.Style)
		}
	case f.result.Said() != "":
		bug.Explanation = "the compiler says:\n" + f.result.Said() + "\n"
	}
	return bug
}

// firstError returns parlc's complaint about a program with a mistake.
func firstError(name, program string) *diag.Diagnostic {
	_, err := reference(diag.NewSource(name+".parl", program))
	list, _ := errors.AsType[diag.List](err)
	return list[0]
}

// File is a file to keep.
type File struct{ Name, Text string }

// Files returns the bug as a case for parlvm grade --suite, and the listing beside it.
func (b *Bug) Files() (files []File) {
	lines := strings.Split(strings.TrimSuffix(b.Program, "\n"), "\n")
	if b.Twin != "" {
		mistake := firstError(b.Name, b.Program)
		lines[min(int(mistake.Source.Place(mistake.Span.Start).Line), len(lines))-1] += " // error"
		files = append(files, File{b.Name + ".twin.parl", b.Twin})
	}
	// This mark comes last, so that the lines keep the numbers that the explanation gives them.
	lines = append(lines, "// about: "+b.Title)
	if used := features.Of(b.Program); slices.Contains(used, features.Width) || slices.Contains(used, features.Height) {
		lines = slices.Insert(lines, 0, fmt.Sprintf("// size: %dx%d", display.Width, display.Height))
	}
	files = append(files, File{b.Name + ".parl", strings.Join(lines, "\n") + "\n"})
	if b.Listing != "" {
		files = append(files, File{b.Name + ".parir", b.Listing})
	}
	return files
}
