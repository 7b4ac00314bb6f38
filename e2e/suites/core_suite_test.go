//go:build e2e

package suites

import "testing"

// TestCore runs its tests in turn on one cloud. Each starts from a Ready cloud and leaves one.
func TestCore(t *testing.T) {
	TestSmoke(t)
	for _, test := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"the VM answers on a floating IP", vmAnswersOnFloatingIP},
		{"its metadata reaches the hypervisor", metadataReachesTheHypervisor},
		{"its console greets through the proxy", consoleGreets},
		{"a deleted Deployment comes back", deletedDeploymentComesBack},
		{"a config override rolls out and no request fails", overrideRollsOut},
		{"a fernet rotation restarts nothing and keeps tokens valid", rotationKeepsTokens},
		{"restarting the operators restarts no service", operatorRestartIsQuiet},
		{"replacing the libvirt pod stops no guest", guestOutlivesLibvirt},
		{"replacing the compute pod keeps its identity", computeKeepsIdentity},
		{"a deleted cloud comes back with its data", cloudOutlivesItsControlPlane},
	} {
		t.Run(test.name, func(t *testing.T) {
			waitCloudReady(t)
			test.run(t)
		})
	}
}
