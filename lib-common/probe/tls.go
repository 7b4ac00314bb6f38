package probe

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
)

// Trusting is the setting of a client that verifies servers against a CA in PEM. Without a CA it is nil.
func Trusting(ca string) *tls.Config {
	if ca == "" {
		return nil
	}
	config := &tls.Config{RootCAs: x509.NewCertPool(), MinVersion: tls.VersionTLS12}
	config.RootCAs.AppendCertsFromPEM([]byte(ca)) // With none that it can read, it trusts no server.
	return config
}

// OVSDB is a database of OVN.
type OVSDB struct {
	// Remotes lists its members, as in ssl:host:port, with commas.
	Remotes string
	// Chain, Key and CA are in PEM, for members with ssl:.
	Chain, Key, CA string
}

// tlsConfig checks the server's CA and not its name, as OVN's own clients do.
func (db OVSDB) tlsConfig() (*tls.Config, error) {
	pair, err := tls.X509KeyPair([]byte(db.Chain), []byte(db.Key))
	config := Trusting(db.CA)
	if err != nil || config == nil {
		return nil, errors.New("it needs a client certificate and a CA")
	}
	config.Certificates, config.InsecureSkipVerify = []tls.Certificate{pair}, true
	config.VerifyConnection = func(state tls.ConnectionState) error {
		options := x509.VerifyOptions{Roots: config.RootCAs, Intermediates: x509.NewCertPool()}
		for _, issuer := range state.PeerCertificates[1:] {
			options.Intermediates.AddCert(issuer)
		}
		_, err := state.PeerCertificates[0].Verify(options)
		return err
	}
	return config, nil
}
