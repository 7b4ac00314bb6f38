package admin

import (
	"context"
	"strconv"
	"strings"

	"github.com/c5c3/c5c3/lib-common/probe"
)

// The character set of every database.
const (
	CharacterSet = "utf8mb4"
	Collation    = "utf8mb4_general_ci"
)

// SQLAccount is a service's login and the databases that it owns.
type SQLAccount struct {
	Username, Password string
	Databases          []string
	MaxConnections     int32
}

type statement struct {
	text string
	args []any
}

// EnsureDatabases implements Systems.
func (Network) EnsureDatabases(ctx context.Context, server probe.SQLServer, account SQLAccount) error {
	login := []any{account.Username, account.Password}
	statements := []statement{
		{"CREATE USER IF NOT EXISTS ?@'%' IDENTIFIED BY ?", login},
		{"ALTER USER ?@'%' IDENTIFIED BY ? WITH MAX_USER_CONNECTIONS " + strconv.Itoa(int(account.MaxConnections)), login},
	}
	for _, name := range account.Databases {
		// In a grant, _ and % would match other clouds' databases.
		pattern := strings.NewReplacer(`\`, `\\`, "_", `\_`, "%", `\%`).Replace(name)
		statements = append(statements,
			statement{text: "CREATE DATABASE IF NOT EXISTS " + identifier(name) + " CHARACTER SET " + CharacterSet + " COLLATE " + Collation},
			statement{"GRANT ALL PRIVILEGES ON " + identifier(pattern) + ".* TO ?@'%'", login[:1]})
	}
	return execute(ctx, server, statements)
}

// DropDatabases implements Systems.
func (Network) DropDatabases(ctx context.Context, server probe.SQLServer, account SQLAccount) error {
	statements := []statement{{"DROP USER IF EXISTS ?@'%'", []any{account.Username}}}
	for _, name := range account.Databases {
		statements = append(statements, statement{text: "DROP DATABASE IF EXISTS " + identifier(name)})
	}
	return execute(ctx, server, statements)
}

// DropSQLUser implements Systems.
func (Network) DropSQLUser(ctx context.Context, server probe.SQLServer, user string) error {
	return execute(ctx, server, []statement{{"DROP USER IF EXISTS ?@'%'", []any{user}}, {"KILL CONNECTION USER ?@'%'", []any{user}}})
}

func identifier(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

func execute(ctx context.Context, server probe.SQLServer, statements []statement) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	pool, err := server.Open("")
	if err != nil {
		return err
	}
	defer func() { _ = pool.Close() }()
	for _, s := range statements {
		if _, err := pool.ExecContext(ctx, s.text, s.args...); err != nil {
			return probe.Steady(err)
		}
	}
	return nil
}
