package fuzz

import (
	"slices"
	"strings"

	"parl/classroom/features"
)

// knowledge tells a bug that has been reported from a new one. From outside a compiler that can only be a guess.
// It leans towards taking two bugs for one, since the second shows once the first is mended.
type knowledge struct {
	sightings map[string]int // how often each symptom has led to a known bug
	bugs      []knownBug
}

// knownBug is what the smallest program of a bug has to have.
type knownBug struct {
	way      way
	features []features.Feature
	isNamed  bool // diff has a name for its cause
	isLong   bool // it needs much code, so its features are beside the point
}

// A symptom is taken for that of a known bug once it has led to one this often.
const enoughSightings = 2

func newKnowledge() knowledge { return knowledge{sightings: map[string]int{}} }

func (k *knowledge) has(symptom string) bool { return k.sightings[symptom] >= enoughSightings }

// Nearly any program has these, so they say nothing about a bug.
var everyday = []features.Feature{
	features.Print, features.Let, features.Assignment, features.Brackets, features.Add, features.Less,
	features.BoolLiteral, features.BoolType, features.EmptyBlock, features.UnsizedList,
}

// A program that cannot shrink below this many words is long.
const fewWords = 60

// learn notes the failure of a shrunk program, and reports whether its bug is a new one.
func (k *knowledge) learn(program string, f *failure) (isNew bool) {
	isEveryday := func(f features.Feature) bool { return slices.Contains(everyday, f) }
	bug := knownBug{
		way: f.way, features: slices.DeleteFunc(features.Of(program), isEveryday),
		isLong: len(strings.Fields(program)) > fewWords, isNamed: f.cause != "",
	}
	// A bug that diff can name is told by its symptom. Any other may be a known one in disguise.
	isRelated := bug.mayComeFrom
	if bug.isNamed && !bug.isLong {
		isRelated = bug.namesTheCauseOf
	}
	isNew = !k.has(f.symptom) && !slices.ContainsFunc(k.bugs, isRelated)
	k.sightings[f.symptom] = enoughSightings
	if isNew && f.way != accepts {
		k.bugs = append(k.bugs, bug)
	}
	return isNew
}

// namesTheCauseOf reports whether a program is much like that of a bug whose cause was not found.
func (b knownBug) namesTheCauseOf(other knownBug) bool {
	return !other.isNamed && len(b.features) > 0 && slices.Equal(b.features, other.features)
}

// mayComeFrom reports whether a program has all that it takes to show another bug.
func (b knownBug) mayComeFrom(other knownBug) bool {
	bothRun := b.way >= unbalancesFrames && other.way >= unbalancesFrames
	isMissing := func(f features.Feature) bool { return !slices.Contains(b.features, f) }
	hasAll := len(other.features) > 0 && !slices.ContainsFunc(other.features, isMissing)
	return (bothRun || b.way == other.way) && (hasAll || b.isLong && other.isLong)
}
