package timeline

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	database  = Span{"database", 0, 10.1, nil}
	cache     = Span{"cache", 0, 4, nil}
	migration = Span{"migration", 10, 20, []string{"cache", "data"}}
	beside    = Span{"a <b> & c", 5, 20.5, nil}
	api       = Span{"api", 21, 30, []string{"cache", "migration"}}
	spans     = []Span{api, beside, cache, migration, database}
)

func TestThePathGoesBackFromTheLastEnd(t *testing.T) {
	assert.Equal(t, []Span{database, migration, api}, CriticalPath(spans))
}

func TestThePictureMarksThePath(t *testing.T) {
	var out strings.Builder
	require.NoError(t, Draw(&out, "An install", spans))
	var picture struct {
		Texts []string `xml:"text"`
	}
	require.NoError(t, xml.Unmarshal([]byte(out.String()), &picture))
	assert.Subset(t, picture.Texts, []string{"An install", beside.Row, "30 s"})
	assert.Contains(t, out.String(), `<rect x="672.0" y="110" width="198.0" height="11" fill="#c0392b"/>`)
	assert.Equal(t, 2, strings.Count(out.String(), "#9db4cc"))
}
