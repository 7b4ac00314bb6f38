#!/bin/sh
echo "c5c3-guest: powering off" >/dev/console
exec poweroff -f
