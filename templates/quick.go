package templates

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"text/template"
	"text/template/parse"
)

// A quickRun fills in the built-in wording two to three times as fast as text/template,
// which looks each field and function up by reflection at every use. That was a third
// of the work at a deadline.
//
// It knows only as much of the language as that wording needs. At anything else,
// mistakes included, it gives up, and text/template does the whole message.
type quickRun struct {
	w         *writer
	functions template.FuncMap
	members   map[memberName]member
	variables []variable
}

type variable struct {
	name  string
	value reflect.Value
}

type memberName struct {
	of   reflect.Type
	name string
}

// A member is a field, by its index, or else a method.
type member struct {
	field  []int
	method reflect.Value
}

const beyondQuickRun = "this is left to text/template"

// write reports whether it has written the whole message.
func (q *quickRun) write(data any) (done bool) {
	defer func() { done = recover() == nil }()
	q.variables = q.variables[:0]
	q.include(q.w.template.Name(), reflect.ValueOf(data))
	return
}

func (q *quickRun) include(name string, dot reflect.Value) {
	q.variables = append(q.variables, variable{"$", dot})
	q.list(q.w.template.Lookup(name).Root, dot)
	q.variables = q.variables[:len(q.variables)-1]
}

func (q *quickRun) list(list *parse.ListNode, dot reflect.Value) {
	if list == nil {
		return
	}
	outer := len(q.variables)
	for _, node := range list.Nodes {
		switch node := node.(type) {
		case *parse.TextNode:
			q.w.out.Write(node.Text)
		case *parse.ActionNode:
			q.action(node.Pipe, dot)
		case *parse.IfNode:
			q.branch(&node.BranchNode, q.value(node.Pipe, dot), dot, dot)
		case *parse.WithNode:
			value := q.value(node.Pipe, dot)
			q.branch(&node.BranchNode, value, value, dot)
		case *parse.RangeNode:
			q.loop(node, dot)
		case *parse.TemplateNode:
			q.include(node.Name, q.value(node.Pipe, dot))
		default:
			panic(beyondQuickRun)
		}
	}
	q.variables = q.variables[:outer]
}

// action prints or declares. One that prints ends in escapeFunc, which compile has put there.
func (q *quickRun) action(pipe *parse.PipeNode, dot reflect.Value) {
	switch {
	case len(pipe.Decl) == 0 && len(pipe.Cmds) == 2:
		q.w.out.WriteString(string(q.w.escape(q.command(pipe.Cmds[0], dot).Interface())))
	case len(pipe.Decl) == 1 && len(pipe.Cmds) == 1 && !pipe.IsAssign:
		q.variables = append(q.variables, variable{pipe.Decl[0].Ident[0], q.command(pipe.Cmds[0], dot)})
	default:
		panic(beyondQuickRun)
	}
}

func (q *quickRun) branch(node *parse.BranchNode, test, dotIfTrue, dot reflect.Value) {
	if isTrue(test) {
		q.list(node.List, dotIfTrue)
	} else {
		q.list(node.ElseList, dot)
	}
}

func (q *quickRun) loop(node *parse.RangeNode, dot reflect.Value) {
	items, names, outer := q.command(node.Pipe.Cmds[0], dot), node.Pipe.Decl, len(q.variables)
	if items.Kind() != reflect.Slice || len(node.Pipe.Cmds) > 1 || len(names) == 1 || node.Pipe.IsAssign {
		panic(beyondQuickRun)
	}
	for i := range items.Len() {
		item := concrete(items.Index(i))
		if len(names) == 2 {
			q.variables = append(q.variables[:outer], variable{names[0].Ident[0], reflect.ValueOf(i)}, variable{names[1].Ident[0], item})
		}
		q.list(node.List, item)
	}
	if q.variables = q.variables[:outer]; items.Len() == 0 {
		q.list(node.ElseList, dot)
	}
}

func (q *quickRun) command(command *parse.CommandNode, dot reflect.Value) reflect.Value {
	if function, ok := command.Args[0].(*parse.IdentifierNode); ok {
		return q.call(function.Ident, command.Args[1:], dot)
	} else if len(command.Args) > 1 {
		panic(beyondQuickRun)
	}
	return q.value(command.Args[0], dot)
}

func (q *quickRun) value(node parse.Node, dot reflect.Value) reflect.Value {
	switch node := node.(type) {
	case *parse.DotNode:
		return dot
	case *parse.FieldNode:
		return q.follow(dot, node.Ident)
	case *parse.ChainNode:
		return q.follow(q.value(node.Node, dot), node.Field)
	case *parse.StringNode:
		return reflect.ValueOf(&node.Text).Elem()
	case *parse.NumberNode:
		if node.IsInt && node.Text == strconv.Itoa(int(node.Int64)) {
			return reflect.ValueOf(int(node.Int64))
		}
	case *parse.VariableNode:
		for _, v := range slices.Backward(q.variables) {
			if v.name == node.Ident[0] {
				return q.follow(v.value, node.Ident[1:])
			}
		}
	case *parse.PipeNode:
		if node == nil { // {{template "name"}}
			return reflect.Value{}
		} else if len(node.Cmds) == 1 && len(node.Decl) == 0 {
			return q.command(node.Cmds[0], dot)
		}
	}
	panic(beyondQuickRun)
}

// follow takes the fields and methods of a path such as .Role.Name.
func (q *quickRun) follow(value reflect.Value, path []string) reflect.Value {
	for _, name := range path {
		key := memberName{value.Type(), name}
		found, known := q.members[key]
		if !known {
			found = findMember(key)
			q.members[key] = found
		}
		if found.field != nil {
			value = concrete(reflect.Indirect(value).FieldByIndex(found.field))
		} else {
			value = resultOf(found.method, value)
		}
	}
	return value
}

func findMember(key memberName) member {
	if method, ok := key.of.MethodByName(key.name); ok {
		return member{method: method.Func}
	}
	if key.of.Kind() == reflect.Pointer {
		key.of = key.of.Elem()
	}
	_, hidden := reflect.PointerTo(key.of).MethodByName(key.name)
	field, ok := key.of.FieldByName(key.name)
	if !ok || hidden || !field.IsExported() {
		panic(beyondQuickRun)
	}
	return member{field: field.Index}
}

func (q *quickRun) call(name string, arguments []parse.Node, dot reflect.Value) (result reflect.Value) {
	values := make([]reflect.Value, 0, 4)
	for _, argument := range arguments {
		result = q.value(argument, dot)
		if name == "and" && !isTrue(result) || name == "or" && isTrue(result) {
			break
		}
		values = append(values, result)
	}
	switch name {
	case "and", "or":
		return result
	case "not":
		return reflect.ValueOf(!isTrue(values[0]))
	case "len":
		return reflect.ValueOf(values[0].Len())
	case "index":
		return itemOf(values[0], values[1:])
	case "eq":
		return reflect.ValueOf(slices.ContainsFunc(values[1:], func(other reflect.Value) bool { return compare(values[0], other) == 0 }))
	case "ne":
		return reflect.ValueOf(compare(values[0], values[1]) != 0)
	case "lt":
		return reflect.ValueOf(compare(values[0], values[1]) < 0)
	case "gt":
		return reflect.ValueOf(compare(values[0], values[1]) > 0)
	}
	return resultOf(reflect.ValueOf(q.functions[name]), values...)
}

func resultOf(function reflect.Value, arguments ...reflect.Value) reflect.Value {
	results := function.Call(arguments)
	if len(results) > 1 && !results[1].IsNil() {
		panic(beyondQuickRun)
	}
	return concrete(results[0])
}

func itemOf(list reflect.Value, indexes []reflect.Value) reflect.Value {
	for _, index := range indexes {
		list = concrete(list.Index(int(index.Int())))
	}
	return list
}

// compare takes two texts or two whole numbers.
func compare(a, b reflect.Value) int {
	if a.Kind() == reflect.String && b.Kind() == reflect.String {
		return cmp.Compare(a.String(), b.String())
	}
	return cmp.Compare(a.Int(), b.Int())
}

func concrete(value reflect.Value) reflect.Value {
	if value.Kind() == reflect.Interface {
		return value.Elem()
	}
	return value
}

func isTrue(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.Invalid:
		return false
	case reflect.Slice, reflect.Array, reflect.Map:
		return value.Len() > 0
	default:
		return value.Kind() == reflect.Struct || !value.IsZero()
	}
}
