package probe

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net"
	"strings"
	"time"
)

// OVSDBColumn implements Probes. One read-only transaction (RFC 7047) needs no client library.
func (Network) OVSDBColumn(ctx context.Context, server OVSDB, database, table, column string) (values []string, err error) {
	for remote := range strings.SplitSeq(server.Remotes, ",") {
		if values, err = server.selectColumn(ctx, remote, database, table, column); err == nil {
			return values, nil
		}
		err = fmt.Errorf("%s: %w", remote, Steady(err))
	}
	return nil, err
}

func (db OVSDB) selectColumn(ctx context.Context, remote, database, table, column string) ([]string, error) {
	dialer := net.Dialer{Deadline: time.Now().Add(Timeout)}
	scheme, address, _ := strings.Cut(remote, ":")
	dial := dialer.DialContext
	if scheme == "ssl" {
		config, err := db.tlsConfig()
		if err != nil {
			return nil, err
		}
		dial = (&tls.Dialer{NetDialer: &dialer, Config: config}).DialContext
	}
	connection, err := dial(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	defer func() { _ = connection.Close() }()
	if err := connection.SetDeadline(dialer.Deadline); err != nil {
		return nil, err
	}

	operation := map[string]any{"op": "select", "table": table, "where": []any{}, "columns": []string{column}}
	if err := json.NewEncoder(connection).Encode(map[string]any{"id": 0, "method": "transact", "params": []any{database, operation}}); err != nil {
		return nil, err
	}
	var reply struct {
		Error  any
		Result []struct {
			Error any
			Rows  []map[string]any
		}
	}
	if err := json.NewDecoder(connection).Decode(&reply); err != nil {
		return nil, err
	}
	if len(reply.Result) != 1 {
		return nil, fmt.Errorf("%s is not served: %v", database, reply.Error)
	}
	if refusal := reply.Result[0].Error; refusal != nil {
		return nil, fmt.Errorf("reading %s of %s: %v", table, database, refusal)
	}
	var values []string
	for _, row := range reply.Result[0].Rows {
		values = append(values, fmt.Sprint(row[column]))
	}
	return values, nil
}
