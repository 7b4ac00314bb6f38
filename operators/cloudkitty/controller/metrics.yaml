metrics:
  ceilometer_cpu: {alt_name: instance, unit: instance, mutate: NUMBOOL, groupby: [resource], metadata: [flavor_name]}
  ceilometer_volume_size: {alt_name: volume.size, unit: GiB, groupby: [resource], metadata: [volume_type]}
  ceilometer_image_size: {alt_name: image.size, unit: MiB, factor: 1/1048576, groupby: [resource]}
  ceilometer_ip_floating: {alt_name: ip.floating, unit: ip, mutate: NUMBOOL, groupby: [resource]}
