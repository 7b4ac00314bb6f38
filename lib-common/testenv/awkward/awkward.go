// Package awkward makes texts that config files, URLs, SQL and shells each treat specially.
package awkward

import (
	"math/rand/v2"
	"strings"
)

var pieces = []string{
	"a", "Z9", "é", "世", " ", "\u00a0", "$", "$$", "${a}", "$a", `\`, `\$`, `"`, "'", "`",
	"%", "%41", "%(a)s", "#", ";", "=", ":", "@", "/", "?", "&", ",", "+", "-", "[", "]", "{", "}",
}

// Texts returns known troublemakers and then random ones, the same on every call. None is empty or holds a control character.
func Texts(count int) []string {
	texts := []string{"a$b${c}$$", "p@:/#%41,+", "-x"}
	random := rand.New(rand.NewPCG(5, 3))
	for len(texts) < count {
		var text strings.Builder
		for range 1 + random.IntN(8) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		texts = append(texts, text.String())
	}
	return texts
}
