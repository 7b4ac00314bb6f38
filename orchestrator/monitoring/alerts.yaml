# $cloud selects a ControlPlane's series, and $broker and $database those of its stores.
- alert: CloudMetricsMissing
  expr: absent(c5c3_condition{$cloud, condition="Ready"})
  for: 10m
  severity: warning
  summary: Prometheus has no metrics of the cloud, so its other alerts cannot fire.
- alert: OpenStackAPIDown
  expr: max by (service) (c5c3_api_up{$cloud}) == 0
  for: 1m
  severity: critical
  summary: The API of {{ $labels.service }} does not answer.
- alert: OpenStackAPISlow
  expr: max by (service) (quantile_over_time(0.5, c5c3_api_duration_seconds{$cloud}[10m])) > 1
  for: 10m
  severity: warning
  summary: The API of {{ $labels.service }} takes over a second to list its versions.
- alert: CloudStalled
  expr: max(c5c3_condition{$cloud, condition="Stalled"}) == 1
  for: 5m
  severity: critical
  summary: The cloud cannot go on until a person acts.
- alert: CloudNotReady
  expr: max(c5c3_condition{$cloud, condition="Ready"}) == 0
  for: 30m
  severity: warning
  summary: The cloud has not been Ready for half an hour.
- alert: CloudPaused
  expr: max(c5c3_condition{$cloud, condition="Paused"}) == 1
  for: 6h
  severity: warning
  summary: The cloud is paused, so nothing is repaired, rotated or backed up.
- alert: CloudPartNotReady
  expr: max by (condition) (c5c3_condition{$cloud, condition=~"PoolsReady|CellsReady|DataPlaneReady|CephConnected|SecretsPushed"}) == 0
  for: 15m
  severity: warning
  summary: The cloud's condition {{ $labels.condition }} is false.
- alert: CertificateExpiring
  expr: min by (certificate) (c5c3_certificate_expiry_timestamp_seconds{$cloud}) - time() < 7 * 86400
  for: 15m
  severity: critical
  summary: The certificate {{ $labels.certificate }} expires within a week, and has not been renewed.
- alert: RotationStuck
  expr: max(c5c3_condition{$cloud, condition="CredentialsRotated"}) == 0
  for: 2h
  severity: warning
  summary: A credential's rotation does not finish.
- alert: BackupFailing
  expr: max(c5c3_condition{$cloud, condition="BackedUp"}) == 0
  for: 2h
  severity: critical
  summary: A backup that is due has not been made.
- alert: TestsFailing
  expr: max(c5c3_condition{$cloud, condition="TestsPassed", reason="TestsFailed"}) == 0
  for: 1m
  severity: warning
  summary: Tests failed in Tempest's last run.
- alert: BrokerBlocked
  expr: max(rabbitmq_alarms_memory_used_watermark{$broker}) == 1 or max(rabbitmq_alarms_free_disk_space_watermark{$broker}) == 1
  for: 2m
  severity: critical
  summary: RabbitMQ is short of memory or disk, and takes no messages.
- alert: DatabaseConnectionsHigh
  expr: max(mysql_global_status_threads_connected{$database} / mysql_global_variables_max_connections{$database}) > 0.9
  for: 5m
  severity: warning
  summary: MariaDB has nearly all the connections that it allows.
