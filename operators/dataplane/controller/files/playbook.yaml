- name: Give a host the agents of its plan
  hosts: all
  gather_facts: false
  vars:
    # Ansible takes what a lookup returns for text, and never for a template.
    plan: "{{ lookup('ansible.builtin.file', 'plan.json') | from_json }}"
    owners: "{{ markers.files | map(attribute='path') | map('basename') }}"
  module_defaults:
    ansible.builtin.file: {follow: false}
  tasks:
    - name: Log in
      ansible.builtin.find: {paths: /var/lib/c5c3, patterns: owner.*}
      register: markers

    - name: Leave a host alone that was never ours
      ansible.builtin.meta: end_host
      when: plan.units | length == 0 and plan.owner not in owners

    - name: Take the host
      when: plan.owner not in owners
      block:
        - name: Look for Open vSwitch and libvirt
          ansible.builtin.find: {paths: [/run/openvswitch, /run/libvirt], patterns: [db.sock, libvirt-sock], file_type: any}
          register: sockets

        - name: Check that the host is free
          ansible.builtin.fail:
            msg: >-
              {{ 'it is in use under another name or cloud, see /var/lib/c5c3/' ~ owners[0] if owners
                 else 'it runs an Open vSwitch or libvirt of its own: remove that' }}
          when: owners | length + sockets.matched > 0

        - name: Make its directory
          ansible.builtin.file: {path: /var/lib/c5c3, state: directory, mode: "0755"}

        - name: Mark it
          ansible.builtin.file: {path: "/var/lib/c5c3/{{ plan.owner }}", state: touch, mode: "0644"}

    - name: Keep the agents of guests
      when: not plan.runsGuests
      block:
        - &look-for-guests
          name: Look for guests
          ansible.builtin.find:
            # A server whose start has failed has a disk, and nothing in libvirt.
            paths: [/var/lib/c5c3/libvirt/qemu, /run/libvirt/qemu, /var/lib/nova/instances]
            patterns: ["*.xml", "????????-????-*"]
            file_type: any
          register: guests

        - name: Look for nova-compute
          ansible.builtin.stat: {path: /etc/systemd/system/c5c3-nova-compute.service}
          register: compute

        # Nova may have sent a server that has no file here yet.
        - name: Let nova-compute finish its work
          ansible.builtin.systemd_service: {name: c5c3-nova-compute, state: stopped}
          when: compute.stat.exists and guests.matched == 0

        - *look-for-guests

        - name: Keep nova-compute running
          ansible.builtin.systemd_service: {name: c5c3-nova-compute, state: started}
          when: compute.stat.exists and guests.matched > 0

        - name: Check that the host is empty
          ansible.builtin.fail:
            msg: "it still has {{ guests.files[0].path }}, and keeps its agents until its servers are moved or deleted"
          when: guests.matched > 0

    - name: Prepare the agents
      when: plan.units | length > 0
      block:
        - name: Look for Podman
          ansible.builtin.stat: {path: /usr/bin/podman}
          register: podman

        - name: Install Podman
          ansible.builtin.package: {name: podman, update_cache: true}
          when: not podman.stat.exists

        - name: Copy the files
          ansible.builtin.unarchive: {src: agents.tar, dest: /, exclude: [etc/systemd/*]}

        - name: Switch to the current certificates
          ansible.builtin.file: {path: "{{ item.key }}", src: "{{ item.value }}", state: link, force: true}
          loop: "{{ plan.live | dict2items }}"

        - name: Pull the images
          ansible.builtin.command: {argv: "{{ item }}"}
          loop: "{{ plan.pulls | unique }}"
          loop_control: {label: "{{ item | last }}"}

        # Only now, so that a host that reboots after a failed pull still has its units' images.
        - name: Copy the units
          ansible.builtin.unarchive: {src: agents.tar, dest: /}

        - name: List the containers
          ansible.builtin.command: podman ps --format=json
          register: running
          changed_when: false

        - name: Start the agents
          ansible.builtin.systemd_service:
            name: "{{ item.name }}"
            enabled: true
            daemon_reload: "{{ ansible_loop.first }}"
            state: "{{ 'started' if item.revision in running.stdout else 'restarted' }}"
          loop: "{{ plan.units }}"
          loop_control: {extended: true, label: "{{ item.name }}", break_when: [started is failed]}
          register: started

    - name: List the units
      ansible.builtin.find: {paths: /etc/systemd/system, patterns: c5c3-*.service, excludes: "{{ plan.units | map(attribute='name') }}"}
      register: stale

    - name: Stop the other agents
      ansible.builtin.systemd_service: {name: "{{ item | basename }}", enabled: false, state: stopped}
      loop: "{{ stale.files | map(attribute='path') | sort }}"

    - name: List the directories
      ansible.builtin.find: {paths: /var/lib/c5c3/agents, file_type: directory, recurse: true}
      register: directories

    - name: Remove old units and credentials
      ansible.builtin.file: {path: "{{ item }}", state: absent}
      loop: "{{ (stale.files + directories.files) | map(attribute='path') | difference(plan.directories) }}"

    # The compute_id stays, since a database that still knows the host would refuse a new one.
    - name: Clear the host
      ansible.builtin.file: {path: "{{ item }}", state: absent}
      when: plan.units | length == 0
      loop:
        - /run/libvirt/libvirt-sock
        - /run/openvswitch/db.sock
        - /var/lib/c5c3/agents
        - /var/lib/c5c3/libvirt
        - /var/lib/libvirt
        - /var/lib/nova/instances
        - /var/log/libvirt
        - /var/lib/c5c3/{{ plan.owner }}
