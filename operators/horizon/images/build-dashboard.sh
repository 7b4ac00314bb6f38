#!/bin/bash
# Puts Horizon together as Debian's own script would, and compiles its static files.
set -euo pipefail
package=/usr/lib/python3/dist-packages/openstack_dashboard

ln -s /usr/share/openstack-dashboard/themes "$package/themes"
ln -s /etc/openstack-dashboard/policy "$package/conf"
ln -s /etc/openstack-dashboard/local_settings.d "$package/local/local_settings.d"
cp -r "$package"/../{heat_dashboard,manila_ui}/conf/* "$package/conf/"

cat >"$package/local/local_settings.py" <<SETTINGS
SECRET_KEY = "only for this build"
STATIC_ROOT = "/var/lib/openstack-dashboard/static"
COMPRESS_OFFLINE = True
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
SETTINGS
export DJANGO_SETTINGS_MODULE=openstack_dashboard.settings
python3 -m django collectstatic --noinput --verbosity 0
python3 -m django compress --force --verbosity 0
rm -f "$package/local/local_settings.py" "$package"/local/__pycache__/local_settings.* "$0"
