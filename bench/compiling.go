package main

import (
	"fmt"
	"io/fs"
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

func everydayLua(lines int) string {
	return "sum = 0\n" + numbered(luaUnit, lines/unitLines) + "print(sum)\n"
}

// Dense code has no blank lines or comments, and compiles to 25 instructions a line.
const (
	denseParl = "a = (a + b * @ - c) % 1000;\nif (a > @) { b = b + 1; } else { c = a / 3; }\n"
	denseLua  = "a = (a + b * @ - c) % 1000\nif a > @ then b = b + 1 else c = a // 3 end\n"
)

// variedTwins repeats the programs in unseen, each in a block, until they make this many lines.
func variedTwins(lines int) (parl, lua string) {
	paths, err := fs.Glob(programs, "unseen/*.parl")
	check(err)
	for _, path := range paths {
		parl += "{\n" + embedded(path) + "}\n"
		lua += "do\n" + embedded(strings.TrimSuffix(path, ".parl")+".lua") + "end\n"
	}
	copies := max(1, lines/strings.Count(parl, "\n"))
	// Lua limits the number of variables in one function.
	return strings.Repeat(parl, copies), strings.Repeat("function all()\n"+lua+"end\n", copies)
}

func measureCompiling() {
	heading("program", "luac5.4 -p", "parlc", "÷ luac", "memory", "parlc --bare", "parlc --check", "parlc -O")
	for _, lines := range []int{scaled(20_000), scaled(200_000)} {
		compileBoth(fmt.Sprint(lines, " everyday lines"), everydayProgram(lines), everydayLua(lines))
		parl, lua := variedTwins(lines)
		compileBoth(fmt.Sprint(lines, " varied lines"), parl, lua)
	}
	lines := scaled(200_000)
	compileBoth(fmt.Sprint(lines, " dense lines"),
		"let a: int = 1; let b: int = 2; let c: int = 3;\n"+numbered(denseParl, lines/2),
		"local a, b, c = 1, 2, 3\n"+numbered(denseLua, lines/2))
	compileBoth(fmt.Sprint(lines, " everyday lines in one block"),
		"{\n"+everydayProgram(lines)+"}\n", "do\n"+everydayLua(lines)+"end\n")
}

func compileBoth(name, parl, lua string) {
	parlc := "parlc " + input("a.parl", parl)
	times := compare(2**runs+1, "luac5.4 -p "+input("a.lua", lua),
		parlc+" -o a.parir", parlc+" --bare -o b.parir", parlc+" --check")
	optimised := runOnce(parlc + " -O -o c.parir")
	row(name, times[0].String(), times[1].String(), fmt.Sprintf("%.2f", times[1].over(times[0])),
		times[1].memory(), times[2].String(), times[3].String(), optimised.String())
}
