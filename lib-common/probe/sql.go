package probe

import (
	"context"
	"database/sql"
	"errors"
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/go-sql-driver/mysql"
)

// SQLServer is a MariaDB server with a login.
type SQLServer struct {
	Host               string
	Port               int
	Username, Password string
	// SearchDomain is where the service's own pods would look for a short host name first.
	SearchDomain string
}

// Address is the host and port.
func (s SQLServer) Address() string { return net.JoinHostPort(s.Host, strconv.Itoa(s.Port)) }

// ListTables is the query for the tables of the current database.
const ListTables = "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE()"

// MariaDB's error numbers.
const (
	databaseDenied  = 1044
	loginDenied     = 1045
	unknownDatabase = 1049
)

// IsRefusal reports whether the server answered, and refused the login or the database.
func IsRefusal(err error) bool { return hasNumber(err, databaseDenied, loginDenied, unknownDatabase) }

// IsUnknownDatabase reports whether the login worked and the database does not exist.
func IsUnknownDatabase(err error) bool { return hasNumber(err, unknownDatabase) }

func hasNumber(err error, numbers ...uint16) bool {
	answer, ok := errors.AsType[*mysql.MySQLError](err)
	return ok && slices.Contains(numbers, answer.Number)
}

// Query implements Probes.
func (Network) Query(ctx context.Context, server SQLServer, database, query string, args ...any) (values []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()

	config := mysql.NewConfig()
	config.Net, config.Addr, config.DBName = "tcp", server.Address(), database
	config.User, config.Passwd = server.Username, server.Password
	config.DialFunc, config.Logger = server.dial, &mysql.NopLogger{}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	pool := sql.OpenDB(connector)
	defer func() { _ = pool.Close() }()

	rows, err := pool.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, steady(err)
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		var value string
		if err := rows.Scan(&value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, steady(rows.Err())
}

// dial resolves a host as the service's pods do, although the operator runs in another namespace.
func (s SQLServer) dial(ctx context.Context, network, address string) (net.Conn, error) {
	var dialer net.Dialer
	if s.SearchDomain != "" && net.ParseIP(s.Host) == nil && strings.Count(s.Host, ".") < 2 {
		local := s
		local.Host += "." + s.SearchDomain + "."
		connection, err := dialer.DialContext(ctx, network, local.Address())
		if _, unresolved := errors.AsType[*net.DNSError](err); !unresolved {
			return connection, err
		}
	}
	return dialer.DialContext(ctx, network, address)
}
