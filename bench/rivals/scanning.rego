# Walks every stored Ingress, as policies over a replicated inventory do.
package guard

rivals contains {"route": concat("", [rule.host, path.path]), "name": other_name} if {
	input.request.kind.kind == "Ingress"
	some rule in incoming.spec.rules
	other := data.ingresses[_][_]
	some other_rule in other.spec.rules
	other_rule.host == rule.host
	other.spec.ingressClassName == incoming.spec.ingressClassName
	other_name := sprintf("%s/%s", [other.metadata.namespace, other.metadata.name])
	other_name != name
	some path in rule.http.paths
	some other_path in other_rule.http.paths
	other_path.path == path.path
}
