# Turns the `rivals` of either policy into an AdmissionReview.
package guard

incoming := input.request.object

name := sprintf("%s/%s", [incoming.metadata.namespace, incoming.metadata.name])

denials contains message if {
	some rival in rivals
	message := sprintf("[duplicate-route] %s is also claimed by Ingress %s", [rival.route, rival.name])
}

verdict := {"allowed": true} if count(denials) == 0

else := {"allowed": false, "status": {"code": 403, "message": concat("; ", denials)}}

reply := {
	"apiVersion": "admission.k8s.io/v1",
	"kind": "AdmissionReview",
	"response": object.union({"uid": input.request.uid}, verdict),
}
