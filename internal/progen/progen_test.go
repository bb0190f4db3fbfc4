package progen_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"parl/internal/progen"
)

func TestTheSeedDecidesTheProgram(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(200) {
		text := progen.Program(seed)
		assert.Equal(t, text, progen.Program(seed))
		seen[text[len("// Generated from seed 000."):]] = true
	}
	assert.Len(t, seen, 200)
}
