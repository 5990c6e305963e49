import { expect, it } from 'vitest';
import { CONTROLLERS } from '../../src/problems/table/controllers.js';
import { during, error, errors, info, reportOf } from '../support.js';
import { checkTable, failure, problemsOf, typesOf } from './check.js';

const scheduling = (err: string) => failure('Error scheduling pod; retrying', err);
const CALL = 'failed calling webhook "a.example.com": failed to call webhook: EOF';
const OLD_CALL = 'failed calling admission webhook "a.example.com": EOF';
const UNABLE = 'the server is currently unable to handle the request';
const UNFIT = "Pod web-0 can't be scheduled on workers, predicate checking error: Insufficient cpu";
const itemsRemain = (name) => `unexpected items still remain in namespace: ${name} for gvr: pods`;

checkTable(CONTROLLERS, {
  'pod-unschedulable': [
    scheduling('0/3 nodes are available: 3 Insufficient cpu.'),
    scheduling('No nodes are available that match all of the predicates: Insufficient pods (2)'),
    scheduling('no nodes available to schedule pods'),
    scheduling('pod has unbound immediate PersistentVolumeClaims'),
    info(0, 'Pod shop/web-0 is unschedulable'),
  ],
  'taint-eviction': [
    info(0, '"Deleting pod" controller="taint-eviction-controller" pod="shop/web-0"'),
    info(0, 'NoExecuteTaintManager is deleting Pod: shop/web-0'),
  ],
  'job-failed': [
    '"Event occurred" object="shop/backup" message="Job has reached the specified backoff limit"',
    'Job was active longer than specified deadline',
  ],
  'node-group-failed': [
    'Scale-up timed out for node group spot-a after 15m2s',
    'Disabling scale-up for node group spot-a until 2025-03-07 09:20:00',
    'Node group spot-a is not ready for scaleup - backoff',
  ],
  'proxy-config-refused': ['ADS:LDS: ACK ERROR sidecar~192.0.2.8~web-0.shop-4 Internal:no'],
  'node-group-full': [info(0, 'Skipping node group workers - max size reached')],
  'node-group-unfit': [info(0, UNFIT)],
  'pod-not-created': ['sync "shop/web" failed with pods "web-a" is forbidden: exceeded quota: a'],
  'storage-class-missing': [
    'no plugin for claim shop/data: storageclass.storage.k8s.io "fast" not found',
  ],
  'claim-unbound': [
    info(
      0,
      '"Event occurred" object="shop/data" type="Normal" reason="ExternalProvisioning" message="Waiting for a volume to be created by a.example.com"',
    ),
    info(
      0,
      `Event(v1.ObjectReference{Kind:"PersistentVolumeClaim", Namespace:"shop", Name:"data"}): type: 'Normal' reason: 'FailedBinding' no persistent volumes available for this claim`,
    ),
  ],
  'namespace-not-deleted': [itemsRemain('ci-1')],
  'pod-metrics-missing': ['targeted', 'any ready'].map(
    (pods) => `listed metrics for Deployment/shop/web: did not receive metrics for ${pods} pods`,
  ),
  'webhook-failed-open': [`Failed calling webhook, failing open a.example.com: ${CALL}`],
  'webhook-failed-closed': [
    `Failed calling webhook, failing closed a.example.com: ${CALL}`,
    `sync "shop/web" failed with Internal error occurred: ${CALL}`,
  ],
  'webhook-failed': [
    CALL,
    OLD_CALL,
    'failed to list example.com/v1, Kind=Note: conversion webhook for example.com/v2, Kind=Note failed: EOF',
  ],
  'aggregated-api-unavailable': [
    'v1.a.example.com failed with: failing or missing response from https://192.0.2.7:443/apis/a.example.com/v1: EOF',
    'loading OpenAPI spec for "v1.a.example.com" failed with: Error, could not get list of group versions for APIService',
    'unable to retrieve the complete list of server APIs: a.example.com/v1: stale GroupVersion discovery: a.example.com/v1',
    `failed to discover some groups: map[a.example.com/v1:${UNABLE}]`,
    `couldn't get resource list for a.example.com/v1: ${UNABLE}`,
    `unable to fetch metrics from resource metrics API: ${UNABLE} (get pods.metrics.k8s.io)`,
    'error resolving kube-system/metrics: no endpoints available for service "metrics"',
    'error resolving kube-system/metrics: service "metrics" not found',
  ],
  'cloud-access-denied': [
    'WebIdentityErr: AccessDenied: Not authorized to perform sts:AssumeRoleWithWebIdentity',
    'AccessDenied: User: arn:aws:iam::111122223333:user/a is not authorized to perform: ec2:CreateTags',
    'Retriable: false, HTTPStatusCode: 403, RawError: Code="AuthorizationFailed"',
    "googleapi: Error 403: Required 'compute.disks.get' permission for 'projects/a', forbidden",
  ],
});

it.each([
  'pods "web-0" is forbidden: User "a" cannot get resource "pods"',
  'Failed creating a mirror pod for "a": pods "a" is forbidden: violates PodSecurity',
])('does not blame a controller for %s', (sample) => {
  expect(typesOf(sample)).not.toContain('pod-not-created');
});

it('does not add up the brief errors of different objects', () => {
  const verdictOf = (nameAt) =>
    reportOf(during(0, 90, (second) => error(second, itemsRemain(nameAt(second))))).verdict;
  expect([verdictOf(() => 'ci'), verdictOf((second) => `ci-${second}`)]).toEqual([
    'failing',
    'unknown',
  ]);
});

it("gives the scheduler's reason, and not why it evicts no Pod", () => {
  const reason = `0/3 nodes are available: ${'1 node(s) had a taint, '.repeat(7)}2 Insufficient cpu.`;
  const preemption =
    'preemption: 0/3 nodes are available: 3 No preemption victims found for a pod.';
  const [{ cause }] = problemsOf(scheduling(`${reason} ${preemption}`));
  expect(cause.endsWith(reason)).toBe(true);
});

it("leads the autoscaler's unschedulable Pod with its reason", () => {
  const lines = ['Pod shop/web-0 is unschedulable', UNFIT].map((message) =>
    during(0, 60, (second) => info(second, message)),
  );
  expect(reportOf(lines).problems).toMatchObject([
    { cause: UNFIT, ongoing: true, related: [{ type: 'pod-unschedulable' }] },
  ]);
});

it.each([
  ['User: a is not authorized to perform: autoscaling:SetDesiredCapacity', 'cloud-access-denied'],
  ['Failed to scale up: the quota is used up', 'other'],
])('ranks a group that does not fit under the error %s', (message, type) => {
  const unfit = during(0, 60, (second) => info(second, UNFIT));
  expect(reportOf([unfit, errors(message, 0, 30, 60)]).problems[0].type).toBe(type);
});

it("does not take another controller's deletion of a Pod for an eviction", () => {
  const deletion = info(0, '"Deleting pod" controller="web" pod="shop/web-0"');
  expect(reportOf([deletion]).problems).toEqual([]);
});
