package warnings_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"parl/diag"
	"parl/examples"
	"parl/internal/testkit/messagetest"
)

func TestMessages(t *testing.T) { messagetest.Run(t, "testdata/warnings.txtar") }

func TestTheExamplesHaveNone(t *testing.T) {
	for _, example := range examples.All() {
		assert.Empty(t, messagetest.Messages(example.Text).Render(diag.Plain), example.Name)
	}
}

func TestOnlyTheFirstAreShown(t *testing.T) {
	warnings := messagetest.Messages(strings.Repeat("{ let x: int = 1; }", 1000))
	assert.Len(t, warnings, diag.MaxErrors+1)
	assert.Contains(t, warnings.Render(diag.Plain), "too many warnings")
}
