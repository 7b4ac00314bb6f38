//go:build e2e

package suites

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"os"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/util/cert"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

// horizonShowsTheVM runs on the machine, and leaves a picture in bin/horizon.png.
func horizonShowsTheVM(t *testing.T) {
	read := func(kind, name, template string) string {
		return run(t, os.Getenv(fixture.LabVariable), "exec", "--", "kubectl", "get", kind, name, "--namespace", fixture.Namespace, "--output=go-template="+template)
	}
	address := read("horizon", "cloud-horizon", "{{.status.publicEndpoint}}")
	require.Equal(t, "https://127.0.0.1:8088", address)
	served, err := cert.ParseCertsPEM([]byte(read("secret", "cloud-public-tls", `{{index .data "tls.crt" | base64decode}}`)))
	require.NoError(t, err)
	key := sha256.Sum256(served[0].RawSubjectPublicKeyInfo)

	// The lab runs as root, for which chromedp turns the sandbox off.
	ctx, cancel := chromedp.NewExecAllocator(t.Context(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.WindowSize(1280, 560), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("ignore-certificate-errors-spki-list", base64.StdEncoding.EncodeToString(key[:])))...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	ctx, cancel = context.WithTimeout(ctx, changeTimeout)
	defer cancel()

	require.NoError(t, chromedp.Do(ctx,
		chromedp.Navigate(address+"/project/instances/"),
		chromedp.SetValue("#id_domain", "Default"), chromedp.SendKeys("#id_username", "admin"),
		chromedp.SendKeys("#id_password", read("secret", "cloud-admin-password", "{{base64decode .data.password}}"))))
	// A page that is still loading loses the nodes that a query has found.
	follow := func(link string) {
		_, err := chromedp.RunResponse(ctx, chromedp.Click(link))
		require.NoError(t, err)
	}
	follow("#loginBtn")
	table, err := chromedp.Run(ctx, chromedp.Text("table#instances"))
	require.NoError(t, err)
	assert.Regexp(t, `(?s)demo.*Active.*Running`, table)
	picture, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
	require.NoError(t, err)
	require.NoError(t, os.WriteFile("../../bin/horizon.png", picture, 0o644))

	follow(`//table[@id="instances"]//a[normalize-space()="demo"]`)
	require.NoError(t, chromedp.Do(ctx, chromedp.Click(`//a[normalize-space()="Console" and @data-toggle="tab"]`)))
	console, err := chromedp.Run(ctx, chromedp.JavascriptAttribute[string]("iframe#console_embed", "src"))
	require.NoError(t, err)
	require.NoError(t, chromedp.Do(ctx, chromedp.Navigate(console), chromedp.WaitVisible(`//*[@id="status" and starts-with(., "Connected to")]`), chromedp.WaitVisible("canvas")))
}
