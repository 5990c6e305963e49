// Follows upstream's pkg/apis/rbac/validation.
import { DNS_SUBDOMAIN, type Site, checkChoice, checkIfSet, need } from '@kubeparse/pod/internal';
import { PATH_SEGMENT } from '../names.js';

interface Reference {
  apiGroup?: string;
  kind?: string;
  name?: string;
}

interface Binding {
  roleRef?: Reference;
  subjects?: Reference[];
}

interface Role {
  rules?: {
    apiGroups?: string[];
    nonResourceURLs?: string[];
    resourceNames?: string[];
    resources?: string[];
  }[];
}

const GROUP = 'rbac.authorization.k8s.io';

/** The rule for a binding that may refer to roles of these kinds. */
export function bindingRule(...roleKinds: string[]): (root: Site, binding: Binding) => void {
  return (root, { roleRef = {}, subjects }) => {
    if (roleRef.apiGroup) checkChoice(root.at('roleRef', 'apiGroup'), roleRef.apiGroup, [GROUP]);
    if (roleRef.kind) checkChoice(root.at('roleRef', 'kind'), roleRef.kind, roleKinds);
    checkIfSet(root.at('roleRef', 'name'), roleRef.name, PATH_SEGMENT);
    for (const [subject, item] of root.at('subjects').each(subjects)) checkSubject(item, subject);
  };
}

function checkSubject(site: Site, { apiGroup, kind, name }: Reference): void {
  if (kind === 'ServiceAccount') {
    checkIfSet(site.at('name'), name, DNS_SUBDOMAIN);
    if (!apiGroup) return;
    site.at('apiGroup').add('pod/not-supported', 'a ServiceAccount has no `apiGroup`; remove this');
  } else if (kind) {
    checkChoice(site.at('kind'), kind, ['ServiceAccount', 'User', 'Group']);
    if (apiGroup) checkChoice(site.at('apiGroup'), apiGroup, [GROUP]);
  }
}

/** Checks that no rule of a Role is about URLs, which belong to no namespace. */
export function checkRole(root: Site, { rules }: Role): void {
  for (const [{ nonResourceURLs }, item] of root.at('rules').each(rules)) {
    if (nonResourceURLs?.length)
      item.at('nonResourceURLs').invalid('only a ClusterRole can have these');
  }
}

/** Checks that each rule of a ClusterRole is about either resources or URLs. */
export function checkClusterRole(root: Site, { rules }: Role): void {
  for (const [rule, item] of root.at('rules').each(rules)) {
    const { apiGroups = [], resources = [], resourceNames = [] } = rule;
    if (!rule.nonResourceURLs?.length) need(item, rule, 'apiGroups', 'resources');
    else if (apiGroups.length + resources.length + resourceNames.length > 0) {
      item.at('nonResourceURLs').invalid('URLs and resources must be in separate rules');
    }
  }
}
