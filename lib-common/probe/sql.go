package probe

import (
	"context"
	"database/sql"
	"errors"
	"net"
	"slices"
	"strconv"

	"github.com/go-sql-driver/mysql"
)

// SQLServer is a MariaDB server with a login.
type SQLServer struct {
	Host               string
	Port               int
	Username, Password string
	// CA, if set, makes the connection use TLS.
	CA string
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
	privilegeDenied = 1227
)

// IsRefusal reports whether the server answered, and refused the login, the database or the statement.
func IsRefusal(err error) bool {
	return hasNumber(err, databaseDenied, loginDenied, unknownDatabase, privilegeDenied)
}

// IsUnknownDatabase reports whether the login worked and the database does not exist.
func IsUnknownDatabase(err error) bool { return hasNumber(err, unknownDatabase) }

func hasNumber(err error, numbers ...uint16) bool {
	answer, ok := errors.AsType[*mysql.MySQLError](err)
	return ok && slices.Contains(numbers, answer.Number)
}

// Open returns a pool of connections to a database, which the caller closes. The driver puts arguments into
// a statement itself, since statements about accounts cannot be prepared.
func (s SQLServer) Open(database string) (*sql.DB, error) {
	config := mysql.NewConfig()
	config.Net, config.Addr, config.DBName = "tcp", s.Address(), database
	config.User, config.Passwd, config.InterpolateParams = s.Username, s.Password, true
	config.DialFunc, config.Logger = Dialer(s.SearchDomain), &mysql.NopLogger{}
	config.TLS = Trusting(s.CA)
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}

// Query implements Probes.
func (Network) Query(ctx context.Context, server SQLServer, database, query string, args ...any) (values []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	pool, err := server.Open(database)
	if err != nil {
		return nil, err
	}
	defer func() { _ = pool.Close() }()

	rows, err := pool.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, Steady(err)
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		var value string
		if err := rows.Scan(&value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, Steady(rows.Err())
}
