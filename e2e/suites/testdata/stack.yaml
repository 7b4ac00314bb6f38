heat_template_version: 2021-04-16
resources:
  network:
    type: OS::Neutron::Net
    properties: {name: of-a-stack}
  subnet:
    type: OS::Neutron::Subnet
    properties: {network: {get_resource: network}, cidr: 10.9.0.0/24}
  server:
    type: OS::Nova::Server
    properties:
      name: of-a-stack
      image: tiny
      flavor: tiny
      config_drive: true
      user_data_format: RAW
      networks: [{subnet: {get_resource: subnet}}]
  handle:
    type: OS::Heat::WaitConditionHandle
