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

// A type says something only where nothing else does.
var types = []features.Feature{features.Array, features.Float, features.Colour, features.ColourType}

func tellingFeatures(program string) []features.Feature {
	telling := without(features.Of(program), everyday)
	if rest := without(telling, types); len(rest) > 0 {
		return rest
	}
	return telling
}

func without(all, some []features.Feature) []features.Feature {
	return slices.DeleteFunc(slices.Clone(all), func(f features.Feature) bool { return slices.Contains(some, f) })
}

// A program that cannot shrink below this many words is long.
const fewWords = 60

// learn notes the failure of a shrunk program, and reports whether its bug is a new one.
func (k *knowledge) learn(program string, f *failure) (isNew bool) {
	bug := knownBug{
		way: f.way, features: tellingFeatures(program),
		isLong: len(strings.Fields(program)) > fewWords, isNamed: f.cause != "",
	}
	// A bug that diff can name is told by its symptom. Any other may be a known one in disguise.
	isRelated := bug.mayComeFrom
	if bug.isNamed && !bug.isLong {
		isRelated = bug.namesTheCauseOf
	}
	isNew = !k.has(f.symptom) && (f.way == accepts || !slices.ContainsFunc(k.bugs, isRelated))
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
	hasAll := len(other.features) > 0 && len(without(other.features, b.features)) == 0
	if bothRun := b.way >= unbalancesFrames && other.way >= unbalancesFrames; bothRun || b.way == other.way {
		return hasAll || b.isLong && other.isLong
	}
	return hasAll && len(b.features) == len(other.features)
}
