package optimise_test

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"parl/examples"
	"parl/internal/testkit/runtest"
	"parl/vm"
)

// BenchmarkSavings prints the table in docs/optimiser.md. It counts instructions,
// and so gives the same figures on every computer.
func BenchmarkSavings(b *testing.B) {
	const frames = 100
	sizes := map[string]int{"bench/life": 256, "bench/mandel": 256}
	programs := examples.All()
	paths, err := filepath.Glob("../../bench/programs/*.parl")
	require.NoError(b, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(b, err)
		name := "bench/" + strings.TrimSuffix(filepath.Base(path), ".parl")
		programs = append(programs, examples.Example{Name: name, Text: string(text)})
	}
	fmt.Println("| program | without `-O` | with `-O` | fewer |\n| --- | ---: | ---: | ---: |")
	product := 1.0
	for _, program := range programs {
		size := cmp.Or(sizes[program.Name], vm.DefaultSize)
		limits := runtest.Limits{Size: size, Frames: frames, Steps: math.MaxInt64}
		plain, fast := requireSameToTheEnd(b, program.Text, limits)
		ratio := float64(fast.Steps) / float64(plain.Steps)
		product *= ratio
		fmt.Printf("| %s | %d | %d | %.1f%% |\n", program.Name, plain.Steps, fast.Steps, 100*(1-ratio))
	}
	fmt.Printf("| **geometric mean** | | | **%.1f%%** |\n", 100*(1-math.Pow(product, 1/float64(len(programs)))))
}
