package lexer

// Class is a set of characters that the automaton does not tell apart.
type Class uint8

const (
	other Class = iota
	blank
	lineEnd
	hexLetter
	letter
	digit
	underscore
	hash
	dot
	plus
	minus
	star
	slash
	percent
	less
	greater
	equals
	bang
	ampersand
	bar
	colon
	semicolon
	comma
	leftParen
	rightParen
	leftBracket
	rightBracket
	leftBrace
	rightBrace

	// ClassCount is the number of columns in the transition table.
	ClassCount
)

var classMembers = [ClassCount]string{
	blank:        " \t\v\f",
	lineEnd:      "\n\r",
	digit:        "0123456789",
	hexLetter:    "abcdefABCDEF",
	letter:       "ghijklmnopqrstuvwxyzGHIJKLMNOPQRSTUVWXYZ",
	underscore:   "_",
	hash:         "#",
	dot:          ".",
	plus:         "+",
	minus:        "-",
	star:         "*",
	slash:        "/",
	percent:      "%",
	less:         "<",
	greater:      ">",
	equals:       "=",
	bang:         "!",
	ampersand:    "&",
	bar:          "|",
	colon:        ":",
	semicolon:    ";",
	comma:        ",",
	leftParen:    "(",
	rightParen:   ")",
	leftBracket:  "[",
	rightBracket: "]",
	leftBrace:    "{",
	rightBrace:   "}",
}

// String names a class, or gives its only character.
func (c Class) String() string {
	if len(classMembers[c]) == 1 {
		return classMembers[c]
	}
	return [...]string{
		other: "other", blank: "blank", lineEnd: "newline",
		hexLetter: "a-f", letter: "g-z", digit: "0-9",
	}[c]
}

// State is a state of the automaton.
type State uint8

// Stuck stands in the table where there is no transition. Every token begins in Start.
const (
	Stuck State = iota
	Start
	inSpace
	inName
	oneUnderscore
	inBuiltin
	badName
	inInt
	afterPoint
	inFloat
	oneDot
	badNumber
	hash0
	hash1
	hash2
	hash3
	hash4
	hash5
	hash6
	badColour
	onSlash
	inLineComment
	inBlockComment
	blockStar
	blockEnd
	onPlus
	onMinus
	onArrow
	onStar
	onPercent
	onLess
	onLessEqual
	onGreater
	onGreaterEqual
	onAssign
	onEqual
	onBang
	onNotEqual
	oneAmp
	onAmpAmp
	oneBar
	onBarBar
	onColon
	onSemicolon
	onComma
	onLeftParen
	onRightParen
	onLeftBracket
	onRightBracket
	onLeftBrace
	onRightBrace

	// StateCount is the number of rows in the transition table.
	StateCount
)

// states gives each state a name, and the kind of token that ends there.
// A state with no kind does not accept: to stop in it is an error.
var states = [StateCount]struct {
	name    string
	accepts Kind
}{
	Stuck:          {name: "stuck"},
	Start:          {name: "start"},
	inSpace:        {"space", Space},
	inName:         {"name", Name},
	oneUnderscore:  {name: "underscore"},
	inBuiltin:      {"builtin", UnknownBuiltin},
	badName:        {name: "bad_name"},
	inInt:          {"int_literal", IntLiteral},
	afterPoint:     {name: "point"},
	inFloat:        {"float_literal", FloatLiteral},
	oneDot:         {name: "dot"},
	badNumber:      {name: "bad_number"},
	hash0:          {name: "hash"},
	hash1:          {name: "hex1"},
	hash2:          {name: "hex2"},
	hash3:          {name: "hex3"},
	hash4:          {name: "hex4"},
	hash5:          {name: "hex5"},
	hash6:          {"colour_literal", ColourLiteral},
	badColour:      {name: "bad_colour"},
	onSlash:        {"slash", Slash},
	inLineComment:  {"line_comment", Comment},
	inBlockComment: {name: "in_comment"},
	blockStar:      {name: "comment_star"},
	blockEnd:       {"block_comment", Comment},
	onPlus:         {"plus", Plus},
	onMinus:        {"minus", Minus},
	onArrow:        {"arrow", Arrow},
	onStar:         {"star", Star},
	onPercent:      {"percent", Percent},
	onLess:         {"less", Less},
	onLessEqual:    {"less_equal", LessEqual},
	onGreater:      {"greater", Greater},
	onGreaterEqual: {"greater_equal", GreaterEqual},
	onAssign:       {"assign", Assign},
	onEqual:        {"equal", Equal},
	onBang:         {"bang", Bang},
	onNotEqual:     {"not_equal", NotEqual},
	oneAmp:         {name: "amp"},
	onAmpAmp:       {"amp_amp", AmpAmp},
	oneBar:         {name: "bar"},
	onBarBar:       {"bar_bar", BarBar},
	onColon:        {"colon", Colon},
	onSemicolon:    {"semicolon", Semicolon},
	onComma:        {"comma", Comma},
	onLeftParen:    {"left_paren", LeftParen},
	onRightParen:   {"right_paren", RightParen},
	onLeftBracket:  {"left_bracket", LeftBracket},
	onRightBracket: {"right_bracket", RightBracket},
	onLeftBrace:    {"left_brace", LeftBrace},
	onRightBrace:   {"right_brace", RightBrace},
}

func (s State) String() string { return states[s].name }

// Accepts returns the kind of a token that ends in s, or Invalid if none does.
func (s State) Accepts() Kind { return states[s].accepts }

// Next returns the state that follows s on a character of the class, or Stuck.
func (s State) Next(class Class) State { return transitions[s][class] }

var (
	classes     = buildClasses()
	transitions = buildTransitions()
)

func buildClasses() (table [256]Class) {
	for class, members := range classMembers {
		for _, member := range []byte(members) {
			table[member] = Class(class)
		}
	}
	return table
}

// buildTransitions lists the edges of the automaton. A later edge replaces an
// earlier one, which reads as "anything, except …".
func buildTransitions() (table [StateCount][ClassCount]State) {
	edge := func(from, to State, on ...Class) {
		for _, class := range on {
			table[from][class] = to
		}
	}
	var anything []Class
	for class := range ClassCount {
		anything = append(anything, class)
	}
	word := []Class{hexLetter, letter, digit, underscore}

	edge(Start, inSpace, blank, lineEnd)
	edge(inSpace, inSpace, blank, lineEnd)

	edge(Start, inName, hexLetter, letter)
	edge(inName, inName, word...)
	edge(Start, oneUnderscore, underscore)
	edge(oneUnderscore, badName, word...)
	edge(oneUnderscore, inBuiltin, underscore)
	edge(inBuiltin, inBuiltin, word...)
	edge(badName, badName, word...)

	// A malformed literal runs on into a state of its own, so that it makes one error.
	for _, state := range []State{inInt, afterPoint, inFloat, badNumber} {
		edge(state, badNumber, word...)
		edge(state, badNumber, dot)
	}
	edge(Start, inInt, digit)
	edge(inInt, inInt, digit)
	edge(inInt, afterPoint, dot)
	edge(afterPoint, inFloat, digit)
	edge(inFloat, inFloat, digit)
	edge(Start, oneDot, dot)
	edge(oneDot, badNumber, digit)

	edge(Start, hash0, hash)
	for state := hash0; state <= badColour; state++ {
		edge(state, badColour, word...)
	}
	for state := hash0; state < hash6; state++ {
		edge(state, state+1, hexLetter, digit)
	}

	edge(Start, onSlash, slash)
	edge(onSlash, inLineComment, slash)
	edge(inLineComment, inLineComment, anything...)
	edge(inLineComment, Stuck, lineEnd)
	edge(onSlash, inBlockComment, star)
	edge(inBlockComment, inBlockComment, anything...)
	edge(inBlockComment, blockStar, star)
	edge(blockStar, inBlockComment, anything...)
	edge(blockStar, blockStar, star)
	edge(blockStar, blockEnd, slash)

	edge(Start, onPlus, plus)
	edge(Start, onMinus, minus)
	edge(onMinus, onArrow, greater)
	edge(Start, onStar, star)
	edge(Start, onPercent, percent)
	edge(Start, onLess, less)
	edge(onLess, onLessEqual, equals)
	edge(Start, onGreater, greater)
	edge(onGreater, onGreaterEqual, equals)
	edge(Start, onAssign, equals)
	edge(onAssign, onEqual, equals)
	edge(Start, onBang, bang)
	edge(onBang, onNotEqual, equals)
	edge(Start, oneAmp, ampersand)
	edge(oneAmp, onAmpAmp, ampersand)
	edge(Start, oneBar, bar)
	edge(oneBar, onBarBar, bar)

	edge(Start, onColon, colon)
	edge(Start, onSemicolon, semicolon)
	edge(Start, onComma, comma)
	edge(Start, onLeftParen, leftParen)
	edge(Start, onRightParen, rightParen)
	edge(Start, onLeftBracket, leftBracket)
	edge(Start, onRightBracket, rightBracket)
	edge(Start, onLeftBrace, leftBrace)
	edge(Start, onRightBrace, rightBrace)
	return table
}
