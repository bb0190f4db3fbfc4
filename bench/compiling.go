package main

import (
	"fmt"
	"strings"
)

// A unit is twenty lines of everyday code, in which @ stands for its number.
const (
	unitLines = 20
	parlUnit  = `fun step@(n: int, scale: float) -> int {
    let total: int = 0;
    let recent: int[4] = [0];
    for (let i: int = 0; i < n; i = i + 1) {
        if (i % 3 == 0 and total < 1000) {
            total = total + i * @;
        } else {
            recent[i % 4] = total - n / 2;
        }
    }
    // Scale it back into range.
    while (total > 100) {
        total = ((total as float) * scale) as int;
    }
    __write total, n, #ff8000;
    return total + recent[1];
}

sum = sum + step@(5, 0.5);

`
	luaUnit = `function step@(n, scale)
    local total = 0
    local recent = {0, 0, 0, 0}
    for i = 0, n - 1 do
        if i % 3 == 0 and total < 1000 then
            total = total + i * @
        else
            recent[i % 4 + 1] = total - n // 2
        end
    end
    -- Scale it back into range.
    while total > 100 do
        total = math.floor(total * scale)
    end
    write(total, n, 0xff8000)
    return total + recent[2]
end

sum = sum + step@(5, 0.5)

`
)

// numbered repeats text, with each @ replaced by the number of the copy.
func numbered(text string, copies int) string {
	var all strings.Builder
	for i := range copies {
		all.WriteString(strings.ReplaceAll(text, "@", fmt.Sprint(i)))
	}
	return all.String()
}

func everydayProgram(lines int) string {
	return "let sum: int = 0;\n" + numbered(parlUnit, lines/unitLines) + "__print sum;\n"
}

func measureCompiling() {
	heading("lines", "luac5.4 -p", "parlc", "÷ luac", "memory", "parlc --bare", "parlc --check", "parlc -O")
	for _, lines := range []int{scaled(20_000), scaled(200_000)} {
		parlc := "parlc " + input("a.parl", everydayProgram(lines))
		lua := input("a.lua", "sum = 0\n"+numbered(luaUnit, lines/unitLines)+"print(sum)\n")
		times := compare(3**runs, "luac5.4 -p "+lua, parlc+" -o a.parir", parlc+" --bare -o a.parir", parlc+" --check", parlc+" -O -o a.parir")
		row(fmt.Sprint(lines), times[0].String(), times[1].String(), fmt.Sprintf("%.2f", times[1].over(times[0])),
			fmt.Sprintf("%.0f MB", times[1].megabytes), times[2].String(), times[3].String(), times[4].String())
	}
}
