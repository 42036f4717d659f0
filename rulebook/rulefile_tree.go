package rulebook

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lifelab/life"
)

// A listedTree is a @TREE section, whose nodes are numbered from 0. Those of depth 1 go by the centre.
type listedTree struct {
	states, neighbours, count int
	nodes                     []listedNode
}

type listedNode struct {
	depth    int
	children []uint32
}

func readTree(s section) (listing, error) {
	var t listedTree
	for _, l := range s.lines {
		read := t.readNode
		if strings.Contains(l.text, "=") {
			read = t.readSetting
		}
		if err := read(l.text); err != nil {
			return nil, l.refuse(err)
		}
	}
	switch {
	case len(t.nodes) == 0:
		return nil, s.start.refuse(errors.New("the tree has no nodes"))
	case len(t.nodes) != t.count:
		return nil, s.start.refuse(fmt.Errorf("the tree has %d nodes, but num_nodes is %d", len(t.nodes), t.count))
	case t.nodes[t.count-1].depth != t.neighbours+1:
		return nil, s.lines[len(s.lines)-1].refuse(fmt.Errorf("the last node must have depth %d", t.neighbours+1))
	}
	return &t, nil
}

func (t *listedTree) readSetting(text string) error {
	name, value, _ := strings.Cut(text, "=")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	number, err := strconv.Atoi(value)
	switch {
	case t.nodes != nil:
		return fmt.Errorf("%.40s must come before the nodes", name)
	case err != nil || number < 1:
		return fmt.Errorf("%.40s must be a positive number, not %.40q", name, value)
	case name == "num_states":
		t.states = number
		return checkStates(number)
	case name == "num_neighbors" && number != 4 && number != 8:
		return fmt.Errorf("num_neighbors is 4 or 8, not %d", number)
	case name == "num_neighbors":
		t.neighbours = number
	case name == "num_nodes":
		t.count = number
	default:
		return fmt.Errorf("a tree has num_states, num_neighbors and num_nodes, but no %.40q", name)
	}
	return nil
}

func (t *listedTree) readNode(text string) error {
	fields := strings.Fields(text)
	depth, err := strconv.Atoi(fields[0])
	switch {
	case t.states == 0 || t.neighbours == 0 || t.count == 0:
		return errors.New("num_states=, num_neighbors= and num_nodes= must come before the nodes")
	case err != nil || depth < 1 || depth > t.neighbours+1:
		return fmt.Errorf("a node starts with its depth, from 1 to %d, not %.40q", t.neighbours+1, fields[0])
	case len(fields) != t.states+1:
		return fmt.Errorf("a node has a depth and %d more numbers, one for each state, not %d", t.states, len(fields)-1)
	}
	node := listedNode{depth, make([]uint32, t.states)}
	for state, field := range fields[1:] {
		child, err := strconv.ParseUint(field, 10, 31)
		switch {
		case depth == 1 && (err != nil || int(child) >= t.states):
			return fmt.Errorf("%.40q is not a state from 0 to %d", field, t.states-1)
		case depth > 1 && (err != nil || int(child) >= len(t.nodes) || t.nodes[child].depth != depth-1):
			return fmt.Errorf("%.40q is not the number of an earlier node of depth %d", field, depth-1)
		}
		node.children[state] = uint32(child)
	}
	t.nodes = append(t.nodes, node)
	return nil
}

func (t *listedTree) ring() []life.Point { return treeOrder[len(treeOrder)-t.neighbours:] }

// decider is the tree as it is listed, which has the centre last.
func (t *listedTree) decider() decider {
	tree := &Tree{States: t.states, Order: slices.Concat(t.ring(), treeOrder[:1])}
	for _, node := range t.nodes {
		tree.Root = uint32(len(tree.Nodes))
		for _, child := range node.children {
			if node.depth > 1 {
				child *= uint32(t.states)
			}
			tree.Nodes = append(tree.Nodes, child)
		}
	}
	return tree
}

// compile makes a branch for each state of the centre, by copying the tree with only that state's results.
func (t *listedTree) compile() *Tree {
	b := newTreeBuilder(t.states, orderOf(t.ring()))
	used := t.used()
	copies := make([]uint32, len(t.nodes))
	branches, children := make([]uint32, t.states), make([]uint32, t.states)
	for centre := range branches {
		for number, node := range t.nodes {
			switch {
			case !used[number] || b.exhausted():
			case node.depth == 1:
				copies[number] = node.children[centre]
			default:
				for state, child := range node.children {
					children[state] = copies[child]
				}
				copies[number] = b.node(t.neighbours+2-node.depth, children)
			}
		}
		branches[centre] = copies[len(copies)-1]
	}
	return b.tree(b.node(0, branches))
}

// used marks the nodes that the last one leads to.
func (t *listedTree) used() []bool {
	used := make([]bool, len(t.nodes))
	used[len(used)-1] = true
	for number := len(used) - 1; number >= 0; number-- {
		if used[number] && t.nodes[number].depth > 1 {
			for _, child := range t.nodes[number].children {
				used[child] = true
			}
		}
	}
	return used
}
