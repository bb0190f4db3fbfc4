package grade

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"parl/classroom/features"
)

// samples holds a tiny case for each feature. It leans on whatever more basic features it can.
var samples = sync.OnceValue(func() map[features.Feature]*Case {
	all := map[features.Feature]*Case{}
	for _, feature := range features.All() {
		text := feature.Sample() + "// size: 40x30\n// leans on: " + balancedReturns
		for _, basic := range basicsOf(feature) {
			text += ", " + string(basic)
		}
		all[feature] = newCase(parse("sample", text), "sample.parl", false)
	}
	return all
})

// basicsOf returns the more basic features that the sample of a feature uses.
func basicsOf(feature features.Feature) []features.Feature {
	used := features.Of(feature.Sample())
	return used[:slices.Index(used, feature)]
}

// gaps knows which features one compiler lacks. It tries a feature only when a case that uses it has failed.
type gaps struct {
	ctx    context.Context
	lacks  map[features.Feature]func() bool // it fails on the sample, through no more basic gap
	avoids map[features.Feature]func() bool // it lacks the feature, and takes the other spelling
}

func newGaps(ctx context.Context, g Grader) *gaps {
	g.Keep = nil
	found := &gaps{ctx, map[features.Feature]func() bool{}, map[features.Feature]func() bool{}}
	passes := func(c *Case) bool {
		v, err := found.judgeAround(g, c)
		return err == nil && v.failure == nil
	}
	for _, feature := range features.All() {
		found.lacks[feature] = sync.OnceValue(func() bool {
			return !passes(samples()[feature]) && !slices.ContainsFunc(basicsOf(feature), found.blocks)
		})
		found.avoids[feature] = sync.OnceValue(func() bool {
			return feature.HasOtherSpelling() && found.lacks[feature]() && passes(samples()[feature].without(feature))
		})
	}
	return found
}

// blocks reports whether the compiler lacks a feature, with no way round it.
func (found *gaps) blocks(feature features.Feature) bool {
	return found.lacks[feature]() && !found.avoids[feature]()
}

// judgeAround gives a case that fails another chance, without the features that it leans on and the compiler lacks.
func (found *gaps) judgeAround(g Grader, c *Case) (*verdict, error) {
	v, err := g.judge(found.ctx, c)
	if err != nil || v.failure == nil || v.failure.Reason == Accepted {
		return v, err
	}
	var avoided []features.Feature
	for _, feature := range slices.Backward(features.All()) {
		if slices.Contains(c.LeansOn, string(feature)) && found.avoids[feature]() {
			c, avoided = c.without(feature), append(avoided, feature)
		}
	}
	if avoided == nil {
		return v, nil
	}
	if v, err = g.judge(found.ctx, c); err == nil {
		v.avoided = avoided
	}
	return v, err
}

var mistakesOf = map[Task]string{
	Lexer: "a lexical error", Parser: "a syntax error", SemanticAnalysis: "a type or scope error",
	CodeGeneration: "an error", Arrays: "a mistake in the use of an array",
}

var causeOfReason = map[Reason]string{
	Rejected: "it rejects a valid program", TwinRejected: "it rejects a valid program",
	Crashed: "it crashes", TimedOut: "it does not finish", Flooded: "it writes too much",
	Unfinished: "the listing does not finish",
}

// causeOf names the likeliest cause of a failure, in words that other failures with that cause will share.
func (found *gaps) causeOf(c *Case, v *verdict) string {
	if v.failure.Reason == Accepted {
		return "it accepts " + mistakesOf[c.task()]
	}
	if v.tried.Error == 0 {
		valid := cmp.Or(c.twin, c)
		for _, feature := range features.Of(valid.Program) {
			if !slices.Contains(v.avoided, feature) && found.lacks[feature]() {
				return "missing or wrong: " + string(feature)
			}
		}
	}
	switch {
	case len(v.findings.Bugs) > 0:
		return v.findings.Bugs[0].Message
	case v.symptom != "":
		return v.symptom
	case v.failure.Reason == Differs:
		return "a wrong result in " + v.tried.Group
	}
	return causeOfReason[v.failure.Reason]
}
