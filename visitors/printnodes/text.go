package printnodes

import (
	"bufio"
	"fmt"
)

// DeepestIndent is the depth at which indentation stops growing. Without it, a long
// chain of operators would give output that grows with the square of its length.
const DeepestIndent = 40

const middleBranch, lastBranch = "├─ ", "└─ "

// WriteText writes the tree beneath n, a node to a line.
func (n *Node) WriteText(w *bufio.Writer) { n.writeText(w, "", "", 0) }

// writeText writes a node after its branch. The margin holds the lines of its ancestors.
func (n *Node) writeText(w *bufio.Writer, margin, branch string, depth int) {
	w.WriteString(margin + branch)
	if depth > DeepestIndent {
		fmt.Fprintf(w, "(depth %d) ", depth)
	}
	w.WriteString(n.label() + "\n")

	if 0 < depth && depth < DeepestIndent {
		if branch == lastBranch {
			margin += "   "
		} else {
			margin += "│  "
		}
	}
	for i, child := range n.Children {
		branch := middleBranch
		if i == len(n.Children)-1 {
			branch = lastBranch
		}
		child.writeText(w, margin, branch, depth+1)
	}
}

// label reads like `cond: Binary < : bool`.
func (n *Node) label() string {
	label := n.Kind
	if n.Role != "" {
		label = n.Role + ": " + label
	}
	if n.Text != "" {
		label += " " + n.Text
	}
	if n.Type != "" {
		label += " : " + n.Type
	}
	return label
}
