package wasm

import "slices"

// PageSize is the unit in which memory is measured.
const PageSize = 1 << 16

// The names that a module imports from and exports under.
const (
	HostModule   = "host"
	MainExport   = "main"
	MemoryExport = "memory"
)

// Module is a program with one memory. Functions are numbered after the imports.
type Module struct {
	Imports   []Import
	Functions []Function
	Main      int // the number of the function that is exported
	Globals   []Global
	Pages     int // of memory, at the start
	// Data lies in memory from DataOffset at the start. The rest is zero.
	Data       []byte
	DataOffset int
}

// Signature is the type of a function.
type Signature struct{ Params, Results []Type }

// Import is a function of the host.
type Import struct {
	Name string
	Signature
}

// Function is a function of the module. Its locals are numbered after its parameters.
type Function struct {
	Signature
	Locals []Type
	Code   Code
}

// Global is a mutable variable.
type Global struct {
	Type  Type
	Value float64
}

// Encode returns the module in binary format.
func (m *Module) Encode() []byte {
	const isFunction, isMemory, isMutable, noMaximum, isActive = 0, 2, 1, 0, 0
	var types, imports, functions, globals, bodies vector
	typeIndexes := map[string]int{}
	typeIndex := func(s Signature) int {
		encoded := string(appendTypes(appendTypes([]byte{0x60}, s.Params), s.Results))
		if _, known := typeIndexes[encoded]; !known {
			typeIndexes[encoded] = types.count
			types.add([]byte(encoded))
		}
		return typeIndexes[encoded]
	}
	for _, in := range m.Imports {
		name := appendSized(appendSized(nil, []byte(HostModule)), []byte(in.Name))
		imports.add(appendUnsigned(append(name, isFunction), typeIndex(in.Signature)))
	}
	for _, f := range m.Functions {
		functions.add(appendUnsigned(nil, typeIndex(f.Signature)))
		var locals vector
		for _, t := range f.Locals {
			locals.add([]byte{1, byte(t)})
		}
		declarations := slices.Concat(locals.pieces()...)
		size := appendUnsigned(nil, len(declarations)+len(f.Code.Bytes)+1)
		bodies.add(size, declarations, f.Code.Bytes, []byte{byte(End)})
	}
	for _, g := range m.Globals {
		entry := Code{[]byte{byte(g.Type), isMutable}}
		globals.add(entry.Const(g.Type, g.Value).Do(End).Bytes)
	}
	var memories, exports, data vector
	memories.add(appendUnsigned([]byte{noMaximum}, m.Pages))
	exports.add(appendUnsigned(append(appendSized(nil, []byte(MainExport)), isFunction), m.Main))
	exports.add(append(appendSized(nil, []byte(MemoryExport)), isMemory, 0))
	segment := Code{[]byte{isActive}}
	data.add(appendUnsigned(segment.I32(m.DataOffset).Do(End).Bytes, len(m.Data)), m.Data)

	module := [][]byte{[]byte("\x00asm\x01\x00\x00\x00")}
	sections := []*vector{
		1: &types, 2: &imports, 3: &functions, 5: &memories, 6: &globals, 7: &exports, 10: &bodies, 11: &data,
	}
	for id, section := range sections {
		if section != nil {
			module = append(append(module, appendUnsigned([]byte{byte(id)}, section.size())), section.pieces()...)
		}
	}
	return slices.Concat(module...)
}

// vector is a list that is written after its length. It stays in pieces, so that a large module is copied only once.
type vector struct {
	count   int
	entries [][]byte
}

// add appends one entry.
func (v *vector) add(pieces ...[]byte) { v.count, v.entries = v.count+1, append(v.entries, pieces...) }

func (v *vector) pieces() [][]byte {
	return append([][]byte{appendUnsigned(nil, v.count)}, v.entries...)
}

func (v *vector) size() (bytes int) {
	for _, piece := range v.pieces() {
		bytes += len(piece)
	}
	return bytes
}

func appendSized(bytes, content []byte) []byte {
	return append(appendUnsigned(bytes, len(content)), content...)
}

func appendTypes(bytes []byte, types []Type) []byte {
	bytes = appendUnsigned(bytes, len(types))
	for _, t := range types {
		bytes = append(bytes, byte(t))
	}
	return bytes
}
