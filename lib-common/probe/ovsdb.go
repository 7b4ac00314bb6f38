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

// Operation is part of an OVSDB transaction (RFC 7047).
type Operation struct {
	Op      string      `json:"op"`
	Table   string      `json:"table"`
	Where   [][3]string `json:"where"`
	Columns []string    `json:"columns,omitempty"`
}

// Select reads columns of every row.
func Select(table string, columns ...string) Operation {
	return Operation{"select", table, [][3]string{}, columns}
}

// DeleteNamed deletes the row with a name, if there is one.
func DeleteNamed(table, name string) Operation {
	return Operation{Op: "delete", Table: table, Where: [][3]string{{"name", "==", name}}}
}

// Row maps columns to their values, in OVSDB's notation.
type Row map[string]any

// Transact implements Probes. A transaction with no cache behind it needs no client library.
func (Network) Transact(ctx context.Context, server OVSDB, database string, operations ...Operation) (rows []Row, err error) {
	for remote := range strings.SplitSeq(server.Remotes, ",") {
		if rows, err = server.transact(ctx, remote, database, operations); err == nil {
			return rows, nil
		}
		err = fmt.Errorf("%s: %w", remote, Steady(err))
	}
	return nil, err
}

func (db OVSDB) transact(ctx context.Context, remote, database string, operations []Operation) ([]Row, error) {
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

	params := []any{database}
	for _, operation := range operations {
		params = append(params, operation)
	}
	if err := json.NewEncoder(connection).Encode(map[string]any{"id": 0, "method": "transact", "params": params}); err != nil {
		return nil, err
	}
	var reply struct {
		Error  any
		Result []struct {
			Error any
			Rows  []Row
		}
	}
	if err := json.NewDecoder(connection).Decode(&reply); err != nil {
		return nil, err
	}
	if len(reply.Result) < len(operations) {
		return nil, fmt.Errorf("%s is not served: %v", database, reply.Error)
	}
	var rows []Row
	for _, result := range reply.Result {
		if result.Error != nil {
			return nil, fmt.Errorf("%s refuses the transaction: %v", database, result.Error)
		}
		rows = append(rows, result.Rows...)
	}
	return rows, nil
}
