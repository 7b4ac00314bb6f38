#!/bin/bash
# Initialises an empty data directory, then starts the server with the given arguments.
set -euo pipefail

readonly datadir=/var/lib/mysql
# Exists until initialisation is complete, so that an interrupted one starts over.
readonly unfinished=$datadir/.initialising
# The operator's settings assume a cluster, time zone tables and certificates that may not exist yet.
readonly standalone=(--wsrep-on=OFF --skip-log-bin --default-time-zone=SYSTEM --skip-ssl --require-secure-transport=OFF)

# Prints a string as a hexadecimal SQL literal, in which no byte needs escaping.
literal() {
	echo "x'$(printf %s "$1" | od -An -v -tx1 | tr -d ' \n')'"
}

# Edits the grant table itself, because bootstrap mode has no account statements.
root_accounts() {
	cat <<-SQL
		DELETE FROM mysql.global_priv WHERE User = 'root' AND Host <> 'localhost';
		DELETE FROM mysql.proxies_priv WHERE Host <> 'localhost';
		UPDATE mysql.global_priv SET Priv = JSON_SET(Priv, '$.plugin', 'mysql_native_password',
			'$.authentication_string', PASSWORD($(literal "${MARIADB_ROOT_PASSWORD:-}"))) WHERE User = 'root';
		INSERT IGNORE INTO mysql.global_priv (Host, User, Priv)
			SELECT $(literal "${MARIADB_ROOT_HOST:-%}"), User, Priv FROM mysql.global_priv WHERE User = 'root';
	SQL
}

time_zones() {
	echo "USE mysql;"
	mariadb-tzinfo-to-sql --skip-write-binlog /usr/share/zoneinfo
}

initialise() {
	if [[ -z ${MARIADB_ROOT_PASSWORD:-} && -z ${MARIADB_ALLOW_EMPTY_ROOT_PASSWORD:-} ]]; then
		echo "$datadir is empty and MARIADB_ROOT_PASSWORD is not set" >&2
		exit 1
	fi
	if [[ -e $unfinished ]]; then
		echo "Discarding an interrupted initialisation"
		find "$datadir" -mindepth 1 -maxdepth 1 ! -name lost+found ! -path "$unfinished" -exec rm -rf {} +
	fi
	echo "Initialising $datadir"
	touch "$unfinished"
	mariadb-install-db --datadir="$datadir" --auth-root-authentication-method=normal --skip-test-db --skip-name-resolve "${standalone[@]}" >/dev/null
	{
		[[ -n ${MYSQL_INITDB_SKIP_TZINFO:-} ]] || time_zones
		root_accounts
	} | mariadbd --bootstrap --silent-startup "${standalone[@]}"
	rm "$unfinished"
}

if [[ $# -gt 0 && $1 != -* ]]; then
	[[ $1 == mariadbd ]] || exec "$@"
	shift
fi
if [[ ! -d $datadir/mysql || -e $unfinished ]]; then
	initialise
fi
exec mariadbd "$@"
