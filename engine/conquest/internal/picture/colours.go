package picture

import "image/color"

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

var (
	ink           = rgb(0x16181d)
	faintInk      = rgb(0x666b73)
	paper         = rgb(0xffffff)
	freeColour    = rgb(0xfbfaf5)
	sceneryColour = rgb(0xe4e2dc)
	shoreColour   = rgb(0xb4b2ac)
	seaColour     = rgb(0xd5e9f7)
	straitColour  = rgb(0x5f93ba)
	seaInk        = rgb(0x14508a)
	battleColour  = rgb(0xc40000)
)

// playerColours differ in lightness as well as hue, and the earlier ones most.
var playerColours = []uint32{
	0xe8362f, 0x2f6fe4, 0xffdc1f, 0x2fae4a, 0x8e34c4, 0xff8c1a, 0x35d8ea, 0xf75fd0, 0x8a5626, 0xb5f046,
	0x11807c, 0xffb9c2, 0x1b2a78, 0x8a0f2c, 0xc7aef7, 0x8f9014, 0x9cf5c8, 0x70757d, 0xe6c48c, 0x14501c,
}

// colourOf repeats after twenty players, who then differ by their tags alone.
func colourOf(player int) color.RGBA { return rgb(playerColours[player%len(playerColours)]) }

// inkOn returns the colour of text that can be read on a fill.
func inkOn(fill color.RGBA) color.RGBA {
	if 299*int(fill.R)+587*int(fill.G)+114*int(fill.B) < 125_000 {
		return paper
	}
	return ink
}
