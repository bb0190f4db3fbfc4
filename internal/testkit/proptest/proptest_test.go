package proptest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFailureIsShownOnASmallProgram(t *testing.T) {
	hasNoElse := func(t testing.TB, program string) { require.False(t, strings.Contains(program, "else")) }
	complaint := try(t, "", func(t testing.TB, _ string) { ForSeeds(t, 0, 5, hasNoElse) })
	shown, _, _ := strings.Cut(complaint, "\n\n")
	assert.Equal(t, "seed 0 fails, and shrinks to:\nif (true) {} else {}", shown)
}
