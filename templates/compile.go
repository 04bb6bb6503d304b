package templates

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"
)

// source is one template file, parsed and made safe. It is never changed
// afterwards, so writers share its trees.
type source struct {
	trees    map[string]*parse.Tree // by its name, and name#block for each {{define}}
	includes []mention              // of other files
	fields   []mention
}

// mention is a name used in a template.
type mention struct {
	name string
	line int
}

// compiler rewrites one file's trees.
type compiler struct {
	*source
	name, text string
	defined    *template.Template
	origin     origin
}

// An origin says who wrote a file. Only a host's can loop or recurse without end,
// so only there is each step counted, which would slow the rest by a fifth.
type origin int

const (
	fromUmpire origin = iota
	fromHost
)

func compile(name, text string, from origin) (*source, error) {
	// Without its last newline, a file can be included within a line.
	text = strings.TrimRight(text, "\n")
	defined, err := template.New(name).Funcs(new(writer).funcs()).Parse(text)
	if err != nil {
		return nil, err
	}
	c := compiler{&source{trees: map[string]*parse.Tree{}}, name, text, defined, from}
	for _, t := range defined.Templates() {
		size := len(t.Root.String())
		if c.walk(t.Root); from == fromHost {
			countSteps(t.Root)
			countNesting(t.Root, size)
		}
		c.trees[c.fullName(t.Name())] = t.Tree
	}
	return c.source, nil
}

// fullName keeps a {{define}} private to its file.
func (c compiler) fullName(name string) string {
	if name != c.name && c.defined.Lookup(name) != nil {
		return c.name + "#" + name
	}
	return name
}

func (c compiler) mention(list *[]mention, at parse.Node, names ...string) {
	for _, name := range names {
		*list = append(*list, mention{name, 1 + strings.Count(c.text[:at.Position()], "\n")})
	}
}

func (c compiler) walk(list *parse.ListNode) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		switch node := node.(type) {
		case *parse.ActionNode:
			if c.noteFields(node.Pipe); len(node.Pipe.Decl) == 0 {
				node.Pipe.Cmds = append(node.Pipe.Cmds, call(escapeFunc, node.Pos))
			}
		case *parse.IfNode:
			c.walkBranch(&node.BranchNode)
		case *parse.WithNode:
			c.walkBranch(&node.BranchNode)
		case *parse.RangeNode:
			if c.walkBranch(&node.BranchNode); c.origin == fromHost {
				countSteps(node.List)
			}
		case *parse.TemplateNode:
			if c.defined.Lookup(node.Name) == nil {
				c.mention(&c.includes, node, node.Name)
			}
			if node.Name = c.fullName(node.Name); node.Pipe != nil {
				c.noteFields(node.Pipe)
			}
		}
	}
}

func (c compiler) walkBranch(branch *parse.BranchNode) {
	c.noteFields(branch.Pipe)
	c.walk(branch.List)
	c.walk(branch.ElseList)
}

func (c compiler) noteFields(node parse.Node) {
	switch node := node.(type) {
	case *parse.PipeNode:
		for _, command := range node.Cmds {
			for _, argument := range command.Args {
				c.noteFields(argument)
			}
		}
	case *parse.FieldNode:
		c.mention(&c.fields, node, node.Ident...)
	case *parse.VariableNode:
		c.mention(&c.fields, node, node.Ident[1:]...)
	case *parse.ChainNode:
		c.noteFields(node.Node)
		c.mention(&c.fields, node, node.Field...)
	}
}

func call(function string, at parse.Pos) *parse.CommandNode {
	return &parse.CommandNode{NodeType: parse.NodeCommand, Pos: at, Args: []parse.Node{parse.NewIdentifier(function).SetPos(at)}}
}

// countSteps makes list call stepFunc first, which stops a loop or a recursion
// that prints nothing.
func countSteps(list *parse.ListNode) {
	list.Nodes = slices.Insert(list.Nodes, 0, actionOf(call(stepFunc, list.Pos)))
}

// countNesting makes a template call nestFunc as it begins and as it ends.
func countNesting(root *parse.ListNode, size int) {
	nest := func(change int) parse.Node {
		command := call(nestFunc, root.Pos)
		command.Args = append(command.Args, &parse.NumberNode{
			NodeType: parse.NodeNumber, Pos: root.Pos, IsInt: true, Int64: int64(change), Text: strconv.Itoa(change),
		})
		return actionOf(command)
	}
	root.Nodes = append(slices.Insert(root.Nodes, 0, nest(size)), nest(-size))
}

func actionOf(command *parse.CommandNode) parse.Node {
	pipe := &parse.PipeNode{NodeType: parse.NodePipe, Pos: command.Pos, Cmds: []*parse.CommandNode{command}}
	return &parse.ActionNode{NodeType: parse.NodeAction, Pos: command.Pos, Pipe: pipe}
}

var (
	comment      = regexp.MustCompile(`(?s)\{\{-? ?/\*.*?\*/`)
	commentField = regexp.MustCompile(`\.([A-Z]\w*)`)
)

// commentedFields returns the fields that a template's comments name, which is
// how a built-in offers overrides more than it uses.
func commentedFields(text string) []mention {
	var fields []mention
	for _, match := range commentField.FindAllStringSubmatch(strings.Join(comment.FindAllString(text, -1), " "), -1) {
		fields = append(fields, mention{name: match[1]})
	}
	return fields
}
