package controller

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestValuesStayText(t *testing.T) {
	assert.Equal(t, "100%", escapePaste("100%"))
	assert.Equal(t, "%%(here)s 100%%", escapePaste("%(here)s 100%"))
	assert.Equal(t, `"a #b \"c\" \\"`, quoteCeph(`a #b "c" \`))
}
