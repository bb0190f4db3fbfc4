package progen

import (
	"math/rand/v2"
	"regexp"
	"strings"
)

// Mistake is a few statements that the course requires a compiler to reject, and their valid twin.
// They use no name that Course does, so they can stand wherever a statement can.
type Mistake struct {
	Name         string
	Wrong, Right string
}

// DeclaresFunction reports whether the statements must stand at the top level.
func (m Mistake) DeclaresFunction() bool { return strings.Contains(m.Right, "fun ") }

// In a template, «right¦wrong» is the mistake, and ‹a¦b¦c› is a free choice.
var templates = []struct {
	name  string
	texts []string
}{
	{"a value of the wrong type in a `let`", []string{
		"let m: int = «1¦true»;", "let m: bool = «true¦1»;", "let m: float = «1.5¦true»;",
	}},
	{"a value of the wrong type in an assignment", []string{
		"let m: int = 1;\nm = «2¦true»;", "let m: bool = true;\nm = «false¦2»;",
		"let m: int[] = [1, 2];\nm[1] = «3¦true»;",
	}},
	{"an operand of the wrong type", []string{
		"__print 1 ‹+¦-¦*¦/¦<¦>› «1¦true»;", "__print «1¦true» ‹+¦-¦*¦/¦==› 1;", "__print -«1¦true»;",
		"__print true ‹and¦or› «true¦1»;", "__print «true¦1» ‹and¦or› true;", "__print not «true¦1»;",
	}},
	{"a condition that is not a bool", []string{
		"‹if¦while› («1 < 0¦0») { __print 1; }", "for (let m: int = 0; «m < 0¦m»; m = m + 1) { __print m; }",
	}},
	{"a drawing with an argument of the wrong type", []string{
		"__write «1¦true», 2, #ff0000;", "__write 1, «2¦true», #ff0000;", "__write 1, 2, «#ff0000¦true»;",
		"__write_box 1, 2, «3¦true», 4, #ff0000;", "__write_box 1, 2, 3, «4¦true», #ff0000;",
		"__write_box 1, 2, 3, 4, «#ff0000¦true»;",
	}},
	{"a builtin with an argument of the wrong type", []string{
		"__delay «1¦true»;", "let m: int = __random_int «9¦true»;",
	}},
	{"an array with an element or an index of the wrong type", []string{
		"let m: int[] = [1, «2¦true»];", "let m: int[] = [1, 2];\n__print m[«1¦true»];",
	}},
	{"a variable that is not declared", []string{
		"let m: int = 1;\n__print «m¦k»;", "let m: int = 1;\n«m¦k» = 2;",
		"let m: int = 1;\n__print «m¦k»;\nlet k: int = 2;",
	}},
	{"a variable that is used after its scope", []string{
		"let m: int = 1;\n‹¦if (m < 2) ¦while (m < 1) ›{ let k: int = 2; }\n__print «m¦k»;",
		"let m: int = 1;\nfor (let k: int = 0; k < 1; k = k + 1) { __print k; }\n__print «m¦k»;",
	}},
	{"a name that is declared twice in one scope", []string{
		"let m: int = 1;\nlet «k¦m»: int = 2;",
		"fun m(k: int) -> int { let «q¦k»: int = 1; return k; }",
		"fun m(k: int, «q¦k»: int) -> int { return k; }",
		"fun m(k: int) -> int { return k; }\nfun «q¦m»(k: int) -> int { return k; }",
	}},
	{"a call that does not fit its function", []string{
		"fun m(k: int, q: int) -> int { return k; }\n__print m(«1¦true», 2);",
		"fun m(k: int, q: int) -> int { return k; }\n__print m(1, «2¦true»);",
		"fun m(k: int, q: int) -> int { return k; }\n__print m(1«, 2¦»);",
		"fun m(k: int) -> int { return k; }\n__print m(1«¦, 2»);",
		"fun m(k: int) -> int { return k; }\n__print «m¦q»(1);",
	}},
	{"a result of the wrong type", []string{
		"fun m(k: int) -> int { return «k¦true»; }",
		"fun m(k: int) -> int { ‹if¦while› (k < 1) { return «1¦true»; } return k; }",
	}},
	{"a function that can end without a `return`", []string{
		"fun m(k: int) -> int { __print k;« return k;¦» }",
		"fun m(k: int) -> int { ‹if¦while› (k < 1) { return 1; }« return k;¦» }",
		"fun m(k: int) -> int { if (k < 1) { return 1; } else { «return¦__print» 2; } }",
	}},
	{"a syntax error", []string{
		"let m: int = 1«;¦» __print m;", "let m«:¦» int = 1;", "__print (1 + 2«)¦»;", "__print 1 + «2¦»;",
		"if «(1 < 2)¦1 < 2» { __print 1; }", "__print 1«¦ $»;", "let m: colour = #ff00«00¦0»;",
	}},
}

var (
	freeChoice = regexp.MustCompile(`‹(.*?)›`)
	theMistake = regexp.MustCompile(`«(.*?)¦(.*?)»`)
)

// Mistakes returns every kind of mistake in each of its forms, in an order that the seed decides.
func Mistakes(seed uint64) (all []Mistake) {
	g := &generator{random: rand.New(rand.NewPCG(seed, 0))}
	for _, template := range templates {
		for _, text := range template.texts {
			text = freeChoice.ReplaceAllStringFunc(text, func(choices string) string {
				return pick(g, strings.Split(strings.Trim(choices, "‹›"), "¦")...)
			})
			right, wrong := theMistake.ReplaceAllString(text, "$1"), theMistake.ReplaceAllString(text, "$2")
			all = append(all, Mistake{template.name, wrong, right})
		}
	}
	g.random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}
