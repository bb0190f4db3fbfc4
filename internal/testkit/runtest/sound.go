package runtest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"parl/parir"
	"parl/vm/flow"
)

// RequireSound holds a listing of parlc's to check, which may say only that it uses ^d.
func RequireSound(t testing.TB, program *parir.Program) {
	t.Helper()
	for _, finding := range flow.Check(program).All() {
		require.Contains(t, finding.Message, "has no level like `^", finding.Error())
	}
}
