//go:build go1.21

package harness

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"sort"
	"strconv"
	"strings"
)

// A printer writes values as Go expressions for the package that is being checked.
type printer struct {
	own  *regexp.Regexp // matches that package's qualifier
	path map[place]bool // the pointers and maps that lead to the value being written
}

func newPrinter(packageName string) printer {
	// Type arguments are qualified by their import path.
	own := regexp.MustCompile(`([\w.\-]+/)+|\b` + regexp.QuoteMeta(packageName) + `\.`)
	return printer{own: own, path: map[place]bool{}}
}

func (p printer) all(values []reflect.Value) []string {
	literals := []string{}
	for _, v := range values {
		literals = append(literals, p.literal(v, false))
	}
	return literals
}

func (p printer) typeName(t reflect.Type) string {
	return strings.NewReplacer("[]uint8", "[]byte", "interface {}", "any").Replace(p.own.ReplaceAllString(t.String(), ""))
}

// literal writes v. Unless typed is set, the place where it stands tells its type.
func (p printer) literal(v reflect.Value, typed bool) string {
	t := v.Type()
	switch t.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice:
		if v.IsNil() && typed {
			return "(" + p.typeName(t) + ")(nil)"
		} else if v.IsNil() {
			return "nil"
		}
		at := place{address: v.Pointer(), typ: t}
		if t.Kind() == reflect.Slice {
			at.length = v.Len()
		}
		if p.path[at] {
			return "nil /* a cycle */"
		}
		p.path[at] = true
		defer delete(p.path, at)
		return p.composite(v)
	case reflect.Array, reflect.Struct:
		return p.composite(addressable(v))
	case reflect.Interface:
		if v.IsNil() {
			return "nil"
		} else if t == errorType {
			return fmt.Sprintf("errors.New(%+q)", fmt.Sprint(v.Interface()))
		}
		return p.literal(v.Elem(), true)
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return "nil /* a " + p.typeName(t) + " */"
	}
	text, plainType := scalar(v)
	if t != plainType && (typed || strings.Contains(text, "(")) {
		return p.typeName(t) + "(" + text + ")"
	}
	return text
}

// scalar writes a boolean, a number or a string, and returns the type that the text has alone.
func scalar(v reflect.Value) (string, reflect.Type) {
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), reflect.TypeOf(0)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), reflect.TypeOf(0)
	case v.CanFloat():
		return floatLiteral(v.Float(), v.Type().Bits()), reflect.TypeOf(0.0)
	case v.CanComplex():
		c := v.Complex()
		return "complex(" + floatLiteral(real(c), 64) + ", " + floatLiteral(imag(c), 64) + ")", reflect.TypeOf(0i)
	case v.Kind() == reflect.String:
		return strconv.QuoteToASCII(v.String()), reflect.TypeOf("") // other letters may change when they are copied
	}
	return strconv.FormatBool(v.Bool()), reflect.TypeOf(false)
}

func floatLiteral(x float64, bits int) string {
	switch {
	case math.IsNaN(x):
		return "math.NaN()"
	case math.IsInf(x, 0):
		return fmt.Sprintf("math.Inf(%.0f)", math.Copysign(1, x))
	case x == 0 && math.Signbit(x):
		return "math.Copysign(0, -1)"
	}
	text := strconv.FormatFloat(x, 'g', -1, bits)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

func (p printer) composite(v reflect.Value) string {
	t, name := v.Type(), p.typeName(v.Type())
	named := t
	if t.Kind() == reflect.Pointer {
		named = t.Elem()
	}
	if library := libraryTypeOf(named.PkgPath(), named.Name()); library != nil && library.literal != nil && library.byPointer == (named != t) {
		return library.literal(v.Interface())
	}
	var items []string
	switch t.Kind() {
	case reflect.Pointer:
		switch t.String() {
		case "*strings.Reader":
			return fmt.Sprintf("strings.NewReader(%+q)", v.Elem().Field(0))
		case "*bytes.Reader":
			return fmt.Sprintf("bytes.NewReader([]byte(%+q))", v.Elem().Field(0))
		case "*bytes.Buffer":
			return fmt.Sprintf("bytes.NewBufferString(%+q)", v.Interface())
		}
		inner, innerName := p.literal(v.Elem(), false), p.typeName(t.Elem())
		if strings.HasPrefix(inner, innerName+"{") {
			return "&" + inner
		}
		return "&[]" + innerName + "{" + inner + "}[0]"
	case reflect.Struct:
		for i := 0; i < v.NumField(); i++ {
			if f := field(v, i); !f.IsZero() && t.Field(i).Name != "_" {
				items = append(items, t.Field(i).Name+": "+p.literal(f, false))
			}
		}
	case reflect.Map:
		for it := v.MapRange(); it.Next(); {
			items = append(items, p.item(it.Key())+": "+p.item(it.Value()))
		}
		sort.Strings(items)
	default:
		if t.Kind() == reflect.Slice && t.Elem() == reflect.TypeOf(byte(0)) {
			return fmt.Sprintf("%s(%+q)", name, v.Bytes())
		}
		for i := 0; i < v.Len(); i++ {
			items = append(items, p.item(v.Index(i)))
		}
	}
	return name + "{" + strings.Join(items, ", ") + "}"
}

// item writes an element or a key, whose type Go lets a literal leave out.
func (p printer) item(v reflect.Value) string {
	text := p.literal(v, false)
	if rest, found := strings.CutPrefix(text, p.typeName(v.Type())+"{"); found {
		return "{" + rest
	}
	return text
}
