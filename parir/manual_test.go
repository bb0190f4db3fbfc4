package parir

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"parl/internal/testkit/golden"
)

func TestTheManualShowsTheInstructionTable(t *testing.T) {
	const path, heading = "../docs/machine.md", "| instruction | effect |\n| --- | --- |\n"
	operands := [...]string{
		NumberOperand: " -0.5", ColourOperand: " #ff8000", LabelOperand: " .name", OffsetOperand: " #PC+4",
		LevelOperand: " ^d", SlotOperand: " [i:l]", IndexedOperand: " +[i:l]",
	}
	var rows strings.Builder
	for op := Nop; op.InPArIR(); op++ {
		info := op.Info()
		spelling := "`" + strings.TrimSpace(info.Mnemonic+operands[info.Operand]) + "`"
		if info.Alias != "" {
			spelling += ", `" + info.Alias + "`"
		}
		fmt.Fprintf(&rows, "| %s | %s |\n", spelling, info.Effect)
	}
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	before, after, found := strings.Cut(string(page), heading)
	require.True(t, found)
	_, after, _ = strings.Cut("\n"+after, "\n\n")
	golden.Equal(t, path, before+heading+rows.String()+"\n"+after)
}
