package contraband

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"umpire/engine"
)

// yen is a whole number of yen. Players count in millions.
type yen int64

const million yen = 1_000_000

// String gives the amount as players write it: "37.5m".
func (y yen) String() string { return y.millions() + "m" }

func (y yen) millions() string {
	if y < 0 {
		return "-" + (-y).millions()
	}
	return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%d.%06d", y/million, y%million), "0"), ".")
}

func amountOf(o engine.Order) yen {
	arg, _ := o.Arg("amount")
	return yen(arg.Number)
}

var amountWords = map[string]string{
	"fifty": "50", "seventy five": "75", "seventy-five": "75", "hundred": "100", "a hundred": "100", "one hundred": "100", "zero": "0",
}

// readAmount reads "100", "100M yen", "37.5 million" or "¥100,000,000".
func readAmount(text string) (engine.Arg, bool) {
	for _, currency := range []string{"yen", "円", "¥"} {
		text = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(text, "¥"), currency))
	}
	inMillions := false
	for _, unit := range []string{"million", "mill", "mil", "m"} {
		if bare, ok := strings.CutSuffix(text, unit); ok && !inMillions {
			text, inMillions = strings.TrimSpace(bare), true
		}
	}
	if digits, ok := amountWords[text]; ok {
		text = digits
	}
	if groups := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",. ", r) }); len(groups) > 2 &&
		!slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != 3 }) {
		text = strings.Join(groups, "")
	}
	const longest = 13
	if text == "" || len(text) > longest || strings.Trim(text, "0123456789.") != "" || strings.HasSuffix(text, ".") {
		return engine.Arg{}, false
	}
	value, ok := new(big.Rat).SetString(text)
	if !ok {
		return engine.Arg{}, false
	}
	if oneMillion := big.NewRat(int64(million), 1); value.Cmp(oneMillion) < 0 {
		value.Mul(value, oneMillion)
	} else if inMillions {
		return engine.Arg{}, false
	}
	if !value.IsInt() {
		return engine.Arg{}, false
	}
	amount := yen(value.Num().Int64())
	return engine.Arg{Text: amount.millions(), Number: int64(amount)}, true
}

// readLoad is readAmount with "nothing" for 0.
func readLoad(text string) (engine.Arg, bool) {
	arg, ok := readAmount(text)
	if text == "nothing" || text == "none" || ok && arg.Number == 0 {
		return engine.Arg{Text: "nothing"}, true
	}
	return arg, ok
}

// readSum is readAmount with an optional sign, for a host's ruling.
func readSum(text string) (engine.Arg, bool) {
	sign := ""
	if strings.HasPrefix(text, "+") || strings.HasPrefix(text, "-") {
		sign, text = text[:1], text[1:]
	}
	arg, ok := readAmount(text)
	if arg.Text = sign + arg.Text; sign == "-" {
		arg.Number = -arg.Number
	}
	return arg, ok
}
