package fuzz

import (
	"slices"
	"strings"

	"parl/classroom/features"
)

// Lack is a feature that the compiler does not have.
type Lack struct {
	Feature features.Feature
	Sample  string // on one line
	Why     string // what the compiler does with that, as in "it rejects"
}

var (
	// The course does not require these, or does not say what they mean. A compiler that gets one wrong only lacks it.
	optional = []features.Feature{features.Remainder, features.Clear, features.ArrayAssignment}
	// No program that is made up uses these, because their results are open.
	unused = []features.Feature{features.Fill, features.SizedList, features.Read, features.Random}
	// Many compilers have these under another spelling, and then the programs use that.
	respellable = []features.Feature{features.UnsizedList, features.ColourType}
)

func sampleOf(feature features.Feature) string {
	if feature == features.Divide {
		// A compiler may take the quotient of two ints for a float, and the programs take it for an int.
		return "let x: int = 8 / 2; __print x;\n"
	}
	return feature.Sample()
}

// sample is the trial of one feature.
type sample struct {
	feature features.Feature
	trial
	failure *failure
}

// probe tries each feature's sample. One that fails stays out of all later programs.
func (s *session) probe() {
	all := without(features.All(), unused)
	trials := make([]trial, len(all))
	for i, feature := range all {
		trials[i] = trial{program: sampleOf(feature)}
	}
	var lacks []Lack
	var missing []features.Feature
	var buggy []sample
	for i, failure := range s.judgeAll(trials) {
		tried := sample{all[i], trials[i], failure}
		isFair := failure == nil || s.retryWithout(&tried, missing)
		switch {
		case !isFair:
		case tried.failure == nil:
			s.allowed = append(s.allowed, tried.feature)
			continue
		case tried.failure.way == refuses, tried.failure.way == hangs, slices.Contains(optional, tried.feature):
			lacks = append(lacks, Lack{tried.feature, oneLine(tried.program), tried.failure.brief()})
			if s.takesOtherSpelling(tried) {
				s.allowed, s.respelled = append(s.allowed, tried.feature), append(s.respelled, tried.feature)
				continue
			}
		default:
			buggy = append(buggy, tried)
		}
		missing = append(missing, tried.feature)
	}
	if s.Probed != nil && s.ctx.Err() == nil {
		s.stopOn(s.Probed(lacks))
	}

	// Each sample may keep its own feature while it shrinks.
	allowed := s.allowed
	for _, tried := range buggy {
		s.allowed = append(slices.Clip(allowed), tried.feature)
		s.investigate(tried.trial, tried.failure)
	}
	s.allowed = allowed
}

// retryWithout gives a second chance to a sample that may have failed for want
// of another feature. It reports whether the sample can do without those.
func (s *session) retryWithout(tried *sample, missing []features.Feature) bool {
	for _, feature := range missing {
		tried.program = features.Without(tried.program, feature)
	}
	if usesAny(tried.program, missing) {
		return false
	}
	if text, _ := s.texts(tried.trial); text != sampleOf(tried.feature) {
		tried.failure = s.judge(tried.trial, shortLimit)
	}
	return true
}

func (s *session) takesOtherSpelling(tried sample) bool {
	return slices.Contains(respellable, tried.feature) &&
		s.judge(trial{program: features.Without(tried.program, tried.feature)}, shortLimit) == nil
}

func usesAny(program string, some []features.Feature) bool {
	return slices.ContainsFunc(features.Of(program), func(f features.Feature) bool { return slices.Contains(some, f) })
}

func oneLine(program string) string {
	return strings.ReplaceAll(strings.TrimSpace(program), "\n", "\\n")
}
