package cli_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"parl/diag"
	"parl/internal/cli"
)

func TestErrorsBecomeMessagesAndExitCodes(t *testing.T) {
	rejection := diag.List{diag.Errorf(diag.NewSource("a.parl", "x"), diag.Span{End: 1}, "no")}
	for _, test := range []struct {
		err     error
		exit    cli.Exit
		message string
	}{
		{nil, cli.Success, ""},
		{fmt.Errorf("wrapped: %w", cli.Fault), cli.Fault, ""},
		{rejection, cli.Rejected, rejection.Error()},
		{errors.New("bad\x1bname"), cli.Usage, "parlc: error: bad\ufffdname\n"},
	} {
		assert.Equal(t, test.exit, cli.ExitOf(test.err))
		assert.Contains(t, cli.Explain("parlc", test.err, diag.Plain), test.message)
		assert.Equal(t, test.message == "", cli.Explain("parlc", test.err, diag.Plain) == "")
	}
}
