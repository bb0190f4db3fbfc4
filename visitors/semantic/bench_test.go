package semantic_test

import (
	"fmt"
	"strings"
	"testing"

	"parl/diag"
	"parl/lexer"
	"parl/parser"
	"parl/visitors/semantic"
)

const tenLines = `fun step%[1]d(n: int, limit: int) -> int {
    let total: int = n * %[1]d + 1; // a running sum
    for (let i: int = 0; i < limit; i = i + 1) {
        if (total %% 2 == 0 and i > 3) {
            total = total / 2 + step%[2]d(i, limit - 1);
        }
        __write i, total, #ff8000;
    }
    return total;
}
`

// BenchmarkFrontEnd takes each stage over 200,000 lines.
func BenchmarkFrontEnd(b *testing.B) {
	var text strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&text, tenLines, i, i/2)
	}
	source, program := parse(b, text.String())
	tokens, _, _ := lexer.Scan(source)
	stage := func(name string, run func() diag.List) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(source.Text)))
			b.ReportAllocs()
			for b.Loop() {
				if errs := run(); errs != nil {
					b.Fatal(errs)
				}
			}
		})
	}
	stage("scan", func() diag.List { _, _, errs := lexer.Scan(source); return errs })
	stage("parse", func() diag.List { _, errs := parser.Parse(source, tokens, parser.DefaultOperators); return errs })
	stage("check", func() diag.List { return semantic.Check(source, program) })
}
