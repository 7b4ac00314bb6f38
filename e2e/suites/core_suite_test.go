//go:build e2e

package suites

import "testing"

func TestCore(t *testing.T) {
	TestSmoke(t)
	runInTurn(t, []cloudTest{
		{"the VM answers on a floating IP", vmAnswersOnFloatingIP},
		{"its metadata reaches the hypervisor", metadataReachesTheHypervisor},
		{"the metadata agent reaps orphans, stops when told to, and serves again", metadataAgentHasAnInit},
		{"its console greets through the proxy", consoleGreets},
		{"a deleted Deployment comes back", deletedDeploymentComesBack},
		{"a config override rolls out and no request fails", overrideRollsOut},
		{"a fernet rotation restarts nothing and keeps tokens valid", rotationKeepsTokens},
		{"restarting the operators restarts no service", operatorRestartIsQuiet},
		{"replacing the libvirt pod stops no guest", guestOutlivesLibvirt},
		{"replacing the compute pod keeps its identity", computeKeepsIdentity},
		{"a deleted cloud comes back with its data", cloudOutlivesItsControlPlane},
	})
}
