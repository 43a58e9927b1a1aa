//go:build go1.21

package harness

import (
	"encoding/binary"
	"math"
)

// Flags in the first byte of an encoded Value, above its Kind.
const (
	flagNil    = 1 << 4
	flagShared = 1 << 5 // its items are those of an earlier value
	flagText   = 1 << 6 // it has a name or a text
	flagSlack  = 1 << 7
)

// Encode returns v as bytes. Values with the same bytes are the same. Unlike encoding/gob, it
// copes with cycles.
func Encode(v *Value) []byte {
	e := encoder{lists: map[**Value]uint64{}}
	e.value(v)
	return e.data
}

type encoder struct {
	data  []byte
	lists map[**Value]uint64 // the number of each list of items, by its first
}

func (e *encoder) number(x uint64) { e.data = binary.AppendUvarint(e.data, x) }

func (e *encoder) value(v *Value) {
	head, list, shared := byte(v.Kind), uint64(0), false
	if len(v.Items) > 0 {
		list, shared = e.lists[&v.Items[0]]
	}
	for i, set := range [...]bool{v.Nil, shared, v.Name != "" || v.Text != "", v.Slack != 0} {
		if set {
			head |= flagNil << i
		}
	}
	e.data = append(e.data, head)
	if head&flagText != 0 {
		for _, text := range [...]string{v.Name, v.Text} {
			e.number(uint64(len(text)))
			e.data = append(e.data, text...)
		}
	}
	if head&flagSlack != 0 {
		e.number(math.Float64bits(v.Slack))
	}
	switch {
	case v.Kind < String:
		e.number(v.Bits)
	case shared:
		e.number(list)
	default:
		e.number(uint64(len(v.Items)))
		if len(v.Items) > 0 {
			e.lists[&v.Items[0]] = uint64(len(e.lists))
		}
		for _, item := range v.Items {
			e.value(item)
		}
	}
}

// Decode returns the Value that Encode wrote.
func Decode(data []byte) *Value { return (&decoder{data: data}).value() }

type decoder struct {
	data  []byte
	lists [][]*Value
}

func (d *decoder) number() uint64 {
	x, n := binary.Uvarint(d.data)
	d.data = d.data[n:]
	return x
}

func (d *decoder) text() string {
	n := d.number()
	text := string(d.data[:n])
	d.data = d.data[n:]
	return text
}

func (d *decoder) value() *Value {
	head := d.data[0]
	d.data = d.data[1:]
	v := &Value{Kind: Kind(head % flagNil), Nil: head&flagNil != 0}
	if head&flagText != 0 {
		v.Name = d.text()
		v.Text = d.text()
	}
	if head&flagSlack != 0 {
		v.Slack = math.Float64frombits(d.number())
	}
	switch n := d.number(); {
	case v.Kind < String:
		v.Bits = n
	case head&flagShared != 0:
		v.Items = d.lists[n]
	case n > 0:
		v.Items = make([]*Value, n)
		d.lists = append(d.lists, v.Items)
		for i := range v.Items {
			v.Items[i] = d.value()
		}
	}
	return v
}
