package compiler_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"parl/examples"
)

// BenchmarkSavings prints the table in docs/optimiser.md. It counts instructions,
// and so gives the same figures on every computer.
func BenchmarkSavings(b *testing.B) {
	const frames = 100
	sizes := map[string]int{"bench/life": 256, "bench/mandel": 256}
	programs := examples.All()
	paths, err := filepath.Glob("../bench/programs/*.parl")
	require.NoError(b, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(b, err)
		programs = append(programs, examples.Example{Name: "bench/" + strings.TrimSuffix(filepath.Base(path), ".parl"), Text: string(text)})
	}
	fmt.Println("| program | without `-O` | with `-O` | fewer |\n| --- | ---: | ---: | ---: |")
	product := 1.0
	for _, program := range programs {
		plain, fast := requireSameToTheEnd(b, program.Text, limits{size: sizes[program.Name], frames: frames, steps: math.MaxInt64})
		ratio := float64(fast.steps) / float64(plain.steps)
		product *= ratio
		fmt.Printf("| %s | %d | %d | %.1f%% |\n", program.Name, plain.steps, fast.steps, 100*(1-ratio))
	}
	fmt.Printf("| **geometric mean** | | | **%.1f%%** |\n", 100*(1-math.Pow(product, 1/float64(len(programs)))))
}
